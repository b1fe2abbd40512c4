"""Which commands a table has, when its Controls stand by themselves."""

from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.models.table import Table
from monopoly_panel.text.language import Language
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.table.commands.lesson import LessonCommands
from monopoly_panel.ui.table.commands.offline import OfflineCommands
from monopoly_panel.ui.table.commands.replay import ReplayCommands

_KINDS: dict[type[Table], type[Commands]] = {
    OfflineTable: OfflineCommands,
    LessonTable: LessonCommands,
    ReplayTable: ReplayCommands,
}


def commands_for(say: Language, table: Table) -> Commands:
    return _KINDS[type(table)](say, table)
