"""The command line."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from deskcheck import __version__
from deskcheck.api import DeskcheckError
from deskcheck.api.values import cause_of, ja, message_of, say, set_own_language
from deskcheck.cli import commands
from deskcheck.cli.parser import Parser
from deskcheck.cli.speaking import speak_for
from deskcheck.cli.status import BROKEN_PIPE, COULD_NOT_RUN, INTERRUPTED
from deskcheck.cli.terminal import complain
from deskcheck.cli.wildcards import expanded

# With Python's 700, a run keeps looking for cycles among objects that all stay.
_ALLOCATIONS_PER_COLLECTION = 200_000


def run_program() -> NoReturn:
    """The `deskcheck` command."""
    statuses: list[int] = []
    # This runs after all that is registered later, and spares Python the dismantling of every module.
    atexit.register(_end_at_once, statuses)
    statuses.append(main())
    sys.exit(statuses[0])


def _end_at_once(statuses: list[int]) -> None:
    for status in statuses:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None:
        return _exit_status(argv)
    # The process is ours.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    status = _exit_status(None)
    # Python would search everything for cycles on its way out.
    gc.freeze()
    return status


def _exit_status(argv: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        speak_for()
        status = _run(argv)
        if not sys.stdout.closed:
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return BROKEN_PIPE
    except DeskcheckError as error:
        complain(message_of(error))
    except OSError as error:
        _discard_output()
        place = f"{error.filename}: " if error.filename else ""
        complain(say(f"{place}{error.strerror or error}", place + ja(cause_of(error))))
    except Exception as error:
        if os.environ.get("DESKCHECK_DEBUG"):
            raise
        complain(
            say(
                f"internal error: {type(error).__name__}: {error} (DESKCHECK_DEBUG=1 shows where)",
                f"内部エラーです: {type(error).__name__}: {error}（DESKCHECK_DEBUG=1 で場所を表示します）",
            )
        )
    finally:
        set_own_language("en")
    return COULD_NOT_RUN


def _run(argv: Sequence[str] | None) -> int:
    parser = Parser(
        prog="deskcheck",
        description="Checks papers, theses and docs in LaTeX, Typst, Markdown, reStructuredText and notebooks.",
    )
    parser.add_argument("--version", action="version", version=f"deskcheck {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _commands_needed(sys.argv[1:] if argv is None else argv):
        command = importlib.import_module(f"{commands.__name__}.{name}")
        # An abbreviation that works today would break when a flag is added.
        subparser = subparsers.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.configure(subparser)
        subparser.set_defaults(run=command.run, owns_process=argv is None)
    arguments, rest = parser.parse_known_args(argv)
    # argparse leaves over the paths that follow a flag.
    if "paths" in arguments and not any(word.startswith("-") and word != "-" for word in rest):
        arguments.paths += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if "paths" in arguments:
        arguments.paths = expanded(arguments.paths)
    if "run" not in arguments:
        parser.print_help(sys.stderr)
        return COULD_NOT_RUN
    named = (getattr(arguments, name, None) for name in ("stdin_filename", "path", "root", "file"))
    speak_for([*getattr(arguments, "paths", ()), *filter(None, named)])
    return int(arguments.run(arguments))


def _commands_needed(words: Sequence[str]) -> list[str]:
    """Only the one that is named, since importing the others would slow its start."""
    files = sorted(os.listdir(commands.__path__[0]))
    names = [file.removesuffix(".py") for file in files if file.endswith(".py") and file[0] != "_"]
    if words and (words[0] in names or words[0] == "--version"):
        return [name for name in names if name == words[0]]
    return names


def _discard_output() -> None:
    """Python flushes stdout on its way out, which would fail again, aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
