"""The terminal front end. It uses the public API alone, and the docstrings for its help."""

import io
import sys
from collections.abc import Sequence
from typing import Final

import knockout_whist as kw

from . import console
from .arguments import build_parser

_EXIT_SUCCESS: Final = 0
_EXIT_ERROR: Final = 2
_EXIT_INTERRUPTED: Final = 130  # The shell convention: 128 + SIGINT.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv` (by default, `sys.argv[1:]`) and return the exit status."""
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        console.flush_stdout()  # Fail before any side effect if stdout is closed.
        try:
            args = build_parser().parse_args(argv)
        finally:
            console.flush_stdout()  # The --help text may still be buffered.
        args.handler(args)
    except KeyboardInterrupt:
        console.print_error("")  # End the line that Ctrl-C interrupted.
        return _EXIT_INTERRUPTED
    except console.StdoutClosedError:
        pass
    except kw.KnockoutWhistError as error:
        console.print_error(f"knockout-whist: {error}", *getattr(error, "__notes__", ()))
        return _EXIT_ERROR
    return _EXIT_SUCCESS
