"""The aimessages command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .._errors import AIMessagesError
from ._files import EXIT_INVALID, EXIT_WRONG_CALL, WrongCall, report

__all__ = ["main"]

_COMMANDS = ("validate", "convert", "migrate", "render", "repair", "replay", "schema", "generate")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    # Loading only the command that was named keeps its start quick.
    names = words[:1] if words and words[0] in _COMMANDS else _COMMANDS
    arguments = _parser(names).parse_args(words)
    try:
        status: int = arguments.run(arguments)
    except AIMessagesError as error:
        report(getattr(arguments, "file", "aimessages"), error)
        return EXIT_INVALID
    except WrongCall as error:
        report("aimessages", error)
        return EXIT_WRONG_CALL
    except BrokenPipeError:
        # Python flushes standard output again on its way out, which would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        report(error.filename or "aimessages", error.strerror)
        return EXIT_WRONG_CALL
    except KeyboardInterrupt:
        return 130
    return status


def _parser(names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "aimessages",
        description="Work with the chat messages of the Vercel AI SDK.",
        epilog="Exit status: 0 fine, 1 invalid input, 2 wrong call.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        command = import_module(f"._{name}", __name__)
        subparser = commands.add_parser(
            command.NAME,
            help=command.SUMMARY,
            description=command.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser
