"""The command line. Qt is imported only after it is read, so `--help` and `--version` need no display."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from fairgames import __version__


def _seed(text: str) -> int:
    from fairgames.games.chance import read_seed

    try:
        return read_seed(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def main() -> int:
    parser = ArgumentParser(
        prog="fairgames", description="County-fair games with their exact odds.", allow_abbrev=False
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a rules file (.toml) or a score file to open"
    )
    parser.add_argument("--seed", type=_seed, metavar="N", help="make play repeatable: the same N gives the same plays")
    parser.add_argument("--version", action="version", version=f"fairgames {__version__}")
    arguments = parser.parse_args()

    from fairgames.app import run

    return run(arguments.seed, arguments.file and arguments.file.absolute())


if __name__ == "__main__":
    sys.exit(main())
