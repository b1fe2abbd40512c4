"""The `monopoly-panel` command."""

import argparse
import io
import json
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from monopoly_panel.analysis.simulation import simulate
from monopoly_panel.bots.bot import ALL_LEVELS
from monopoly_panel.engine.settings import PRESETS, Settings
from monopoly_panel.formats.boards import DEFAULT_BOARD, load_board, warnings_for_code
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.formats.mbd1 import write_code
from monopoly_panel.lab.contest.tournament import LOAD_SECONDS, MOVE_SECONDS, tournament
from monopoly_panel.network import hosts_for
from monopoly_panel.storage.places import (
    DATABASE_VARIABLE,
    LESSONS_VARIABLE,
    LIMITS_VARIABLE,
    QUOTA_VARIABLE,
    hosted_lessons,
)


def _warn(warning: object) -> None:
    print(f"warning: {warning}", file=sys.stderr)


def _serve(options: argparse.Namespace) -> None:
    from monopoly_panel.ui.hosting.server import serve  # noqa: PLC0415 - Panel is slow to import

    if options.limit:
        os.environ[LIMITS_VARIABLE] = ",".join(
            [os.environ.get(LIMITS_VARIABLE, ""), *options.limit]
        )
    if options.quota:
        os.environ[QUOTA_VARIABLE] = options.quota
    lessons = [str(path.expanduser().resolve()) for path in options.lesson]
    os.environ[LESSONS_VARIABLE] = os.pathsep.join([os.environ.get(LESSONS_VARIABLE, ""), *lessons])
    for path in hosted_lessons().values():
        load_lesson(path)  # report a mistake at startup, and not during a class
    try:
        serve(options.address, options.port, not options.no_browser, options.public_url)
    except (OSError, OverflowError) as error:
        raise ValueError(
            f"Cannot listen on {options.address}, port {options.port}: {error}"
        ) from None


def _copy_data(options: argparse.Namespace) -> None:
    from monopoly_panel.storage.backup import back_up, restore  # noqa: PLC0415 - as is SQLAlchemy

    counts = (restore if options.restores else back_up)(options.folder.expanduser())
    copied = ", ".join(f"{kind}: {count}" for kind, count in counts.items())
    done = "Restored what was missing from" if options.restores else "Backed up to"
    print(f"{done} {options.folder} ({copied}).")


def _build_site(options: argparse.Namespace) -> None:
    from monopoly_panel.site.folder import Site  # noqa: PLC0415 - likewise
    from monopoly_panel.site.packs import make_packs  # noqa: PLC0415

    site = Site(options.folder.expanduser(), options.server)
    size = site.write(make_packs(partial(print, flush=True)))
    print(f"Wrote the site to {options.folder}. A first visit downloads {size / 1e6:.1f} MB.")
    print(f'To try it: python -m http.server -d "{options.folder}"')


def _list(_options: argparse.Namespace) -> None:
    from monopoly_panel.directory import listing  # noqa: PLC0415 - likewise

    print("\n".join(listing()) or "There is no class and no room.")


def _print_link(options: argparse.Namespace) -> None:
    from monopoly_panel.directory import link_query  # noqa: PLC0415 - likewise

    query = link_query(options.code, options.player)
    if options.public_url:
        print(f"{options.public_url}?{query}")
        return
    places = "on this computer", "on other devices, if the server has --address 0.0.0.0"
    for host, place in zip(hosts_for("0.0.0.0"), places, strict=False):
        print(f"http://{host}:{options.port}/?{query}  ({place})")
    print(f"If the server's port is not {options.port}, name it with --port.")


def _check_board(options: argparse.Namespace) -> None:
    board = load_board(options.board)
    if options.json:
        print(json.dumps(board.to_dict(), ensure_ascii=False, indent=2))
    else:
        cards = len(board.chance) + len(board.chest)
        print(f"{board.name} can be played: {len(board.groups)} colour groups, {cards} cards.")


def _print_code(options: argparse.Namespace) -> None:
    board = load_board(options.board)
    for warning in warnings_for_code(board):
        _warn(warning)
    print(write_code(board))


def _play(
    play: Callable[..., Any], players: object, options: argparse.Namespace, *own: str
) -> None:
    rules = dict(rule.partition("=")[::2] for rule in options.rule)
    settings = Settings.preset(options.preset).to_dict() | {
        key.replace("-", "_"): value or True for key, value in rules.items()
    }
    keys = ("games", "board", "seed", "max_turns", "workers", *own)
    with warnings.catch_warnings(action="default"):
        warnings.showwarning = lambda message, *_: _warn(message)
        result = play(players, **{key: getattr(options, key) for key in keys}, settings=settings)
    print(result)
    if options.csv:
        result.to_csv(options.csv)


def _simulate(options: argparse.Namespace) -> None:
    _play(simulate, options.players or ["normal"] * 4, options)


def _run_tournament(options: argparse.Namespace) -> None:
    if options.workers > 1:
        # Or an entrant called random.py, in the current folder, is imported as a worker starts.
        os.environ["PYTHONSAFEPATH"] = "1"
    entrants = [options.folder.expanduser(), *options.bot]
    _play(tournament, entrants, options, "seats", "fill", "move_seconds", "load_seconds")


def _add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands")
    board = commands.add_parser("board", help="check or share a board").add_subparsers(
        required=True
    )
    check = board.add_parser("check", help="say whether a board can be played")
    check.add_argument("board", metavar="FILE_OR_CODE")
    check.add_argument("--json", action="store_true", help="print the whole board")
    check.set_defaults(run=_check_board)
    code = board.add_parser("code", help="print a board's MBD1 code")
    code.add_argument("board", metavar="FILE")
    code.set_defaults(run=_print_code)

    for name, purpose in {
        "backup": "copy every game, board and room into a new folder",
        "restore": "bring back from a backup whatever is missing",
    }.items():
        copy = commands.add_parser(name, help=purpose)
        copy.add_argument("folder", type=Path, metavar="FOLDER")
        copy.add_argument("--database", metavar="URL", default=argparse.SUPPRESS)
        copy.set_defaults(run=_copy_data, restores=name == "restore")

    site = commands.add_parser("site", help="write a site that needs no server (needs Node.js)")
    site.add_argument("folder", type=Path, metavar="FOLDER")
    site.add_argument("--server", metavar="URL", default="", help="for rooms and classes")
    site.set_defaults(run=_build_site)

    listing = commands.add_parser("list", help="list the classes and the rooms")
    listing.set_defaults(run=_list)
    link = commands.add_parser("link", help="print a teacher's link, or a player's own")
    link.add_argument("code", metavar="CODE", help="a class's or a room's")
    link.add_argument("--player", metavar="NAME", help="for a room")
    link.add_argument("--port", type=int, default=argparse.SUPPRESS, help="the server's")
    link.add_argument("--public-url", metavar="URL", default=argparse.SUPPRESS)
    link.set_defaults(run=_print_link)
    for command in (listing, link):
        command.add_argument("--database", metavar="URL", default=argparse.SUPPRESS)

    study = commands.add_parser("simulate", help="play many games between bots")
    study.add_argument(
        "players", nargs="*", metavar="LEVEL", help="easy, normal, hard, expert or random"
    )
    _add_game_options(study, csv="write a row for each game")
    study.set_defaults(run=_simulate)

    contest = commands.add_parser(
        "tournament",
        help="rank a folder of bots",
        description="Each .py file in FOLDER is an entrant. Their code is run with no sandbox.",
    )
    contest.add_argument("folder", type=Path, metavar="FOLDER")
    contest.add_argument(
        "--bot", action="append", default=[], choices=ALL_LEVELS, help="enter a built-in bot too"
    )
    contest.add_argument("--seats", type=int, default=4)
    contest.add_argument(
        "--fill", default="normal", choices=ALL_LEVELS, help="takes any empty seat"
    )
    contest.add_argument("--move-seconds", type=float, default=MOVE_SECONDS)
    contest.add_argument("--load-seconds", type=float, default=LOAD_SECONDS)
    _add_game_options(contest, csv="write the standings")
    contest.set_defaults(run=_run_tournament)


def _add_game_options(parser: argparse.ArgumentParser, csv: str) -> None:
    for flag, default in {
        "--games": 1000,
        "--seed": None,
        "--max-turns": 1000,
        "--workers": 1,
    }.items():
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--board", default=DEFAULT_BOARD, help="an id, a file or a code")
    parser.add_argument("--preset", default="bangladeshi", choices=PRESETS)
    parser.add_argument("--rule", action="append", default=[], help="jackpot, round_limit=30, ...")
    parser.add_argument("--csv", metavar="FILE", help=csv)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="monopoly-panel", description="With no command, serve the game."
    )
    parser.add_argument("--port", type=int, default=5006)
    parser.add_argument("--address", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--database", metavar="URL", help="sqlite:///FILE or postgresql://...")
    parser.add_argument("--public-url", metavar="URL", help="the address of a proxy in front")
    parser.add_argument(
        "--limit", action="append", metavar="NAME=RATE", help="such as address_passwords=60/minute"
    )
    parser.add_argument("--quota", metavar="MB", help="the most that one address may store")
    parser.add_argument(
        "--lesson", action="append", default=[], type=Path, metavar="FILE", help="offer a lesson"
    )
    parser.set_defaults(run=_serve)
    _add_commands(parser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    # Names are in any script, whatever the terminal's locale claims.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    options = _parser().parse_args(arguments)
    if options.database:
        os.environ[DATABASE_VARIABLE] = options.database
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        print(f"monopoly-panel: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
