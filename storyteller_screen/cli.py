"""The entry point. Each command lives in `commands/` and is imported only when it is asked for."""

import argparse
import atexit
import errno
import gc
import io
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from storyteller_screen import __version__

PROGRAM = "storyteller-screen"
COMMANDS = {
    "roll": "roll dice, or add up real ones",
    "odds": "exact odds of dice or of a procedure",
    "procedures": "list every procedure and its fields",
    "lookup": "search the reference",
    "table": "read the random tables in a file, or roll on one",
    "party": "read the characters in a roster",
    "export": "write a campaign's journal (.md) or all of it (.json)",
    "print": "write the rules in full as a PDF",
    "self-test": "check this installation, with no display",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: {' '.join(message.splitlines())}\n")


def _parser(command: str) -> _Parser:
    if command not in COMMANDS:
        listing = "\n".join(f"  {name:12}{does}" for name, does in COMMANDS.items())
        parser = _Parser(
            PROGRAM,
            description="Opens the Storyteller Screen.",
            epilog=f"commands:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("campaign", nargs="?", type=Path, help="a .storyteller file; by default, the last one")
        parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
        return parser
    parser = _Parser(f"{PROGRAM} {command}", description=COMMANDS[command])
    parser.add_argument("--json", action="store_true", help="print JSON")
    if command in ("odds", "procedures", "lookup", "party", "print"):
        parser.add_argument("--game", type=Path, action="append", metavar="FILE", help="a game of your own, in TOML")
    match command:
        case "roll":
            parser.add_argument("words", nargs="+", metavar="EXPR")
            parser.add_argument("--faces", nargs="+", metavar="N", help="use these faces, in order")
        case "odds":
            parser.add_argument("words", nargs="+", metavar="EXPR | PROCEDURE [FIELD=VALUE]")
        case "lookup":
            parser.add_argument("words", nargs="+")
        case "table":
            parser.add_argument("file", type=Path)
            parser.add_argument("--roll", metavar="NAME", help="roll on the table whose name holds this")
            parser.add_argument("--faces", nargs="+", metavar="N", help="its own die's, then those of inner rolls")
            parser.add_argument("--times", type=int, default=1, metavar="N", help="roll several times")
        case "party":
            parser.add_argument("file", type=Path)
        case "export":
            parser.add_argument("campaign", type=Path)
            parser.add_argument("out", type=Path)
            parser.add_argument("--full", action="store_true", help="include secrets in a .md journal")
        case "print":
            parser.add_argument("out", type=Path)
            parser.add_argument("--rulebook", nargs="+", action="extend", metavar="ID", help="by default, all")
            parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    return parser


def _write_every_letter() -> None:
    """Windows would give a pipe or a file its old code page, which has no minus sign. A window has no streams."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _is_closed_pipe(error: Exception) -> bool:
    """The reader has had enough, as `head` does. Windows calls that an invalid argument."""
    closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
    return isinstance(error, OSError) and error.errno in (closed, errno.EPIPE) and not error.filename


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["--json"]:
        words.append(words.pop(0))
    command = words.pop(0) if words and words[0] in COMMANDS else "window"
    if command in ("roll", "odds"):
        # argparse would take "-1d4" for an option; the notation reads a real minus sign just as well.
        words = [re.sub(r"^-(?=[\d(dD ])", "−", word) for word in words]
    _write_every_letter()
    if command in ("roll", "odds", "lookup"):
        # Loading is most of their time, and what they load is never garbage.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    plain_start = command == "window" and not words
    args = argparse.Namespace(campaign=None) if plain_start else _parser(command).parse_intermixed_args(words)
    try:
        import_module(f"storyteller_screen.commands.{command.replace('-', '_')}").run(args)
    except (ValueError, OSError) as error:
        if not _is_closed_pipe(error):
            _parser(command).error(str(error))
        sys.stdout = io.StringIO()
    return 0
