"""The custom components, each with its script, and Panel's widgets in the game's style.

A page learns of the components that exist when it opens, so all of them are imported here.
"""

from monopoly_panel.ui.components.chat import ChatBox
from monopoly_panel.ui.components.checkbox import Checkbox
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.dialog import Dialog, Sheet
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.item_list import Item, ItemList
from monopoly_panel.ui.components.marks_grid import MarksGrid
from monopoly_panel.ui.components.open_window import OpenWindow
from monopoly_panel.ui.components.preferences import Preferences
from monopoly_panel.ui.components.prompt import Prompt
from monopoly_panel.ui.components.sharing import ShareLink, SharePicture
from monopoly_panel.ui.components.slider import Slider

__all__ = [
    "ChatBox",
    "Checkbox",
    "Choice",
    "Choices",
    "Dialog",
    "Fragment",
    "Item",
    "ItemList",
    "MarksGrid",
    "OpenWindow",
    "Preferences",
    "Prompt",
    "Row",
    "ShareLink",
    "SharePicture",
    "Sheet",
    "Slider",
]
