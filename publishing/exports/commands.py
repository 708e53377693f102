"""What the commands that write a listing share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from publishing.exports.writers import BYTE_ORDER_MARK, FORMATS, Listing
from tournament.commands import Command


def add_output_options(add: Callable[..., object]) -> None:
    """`add` is a parser's `add_argument`."""
    add("--format", choices=list(FORMATS), help="default: by the file's ending, else csv")
    add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
    add("--bom", action="store_true", help="mark a CSV as UTF-8, which Excel needs")


def write_listing(command: Command, listing: Listing, options: dict[str, Any]) -> None:
    """To a file, or with `-` to standard output."""
    name = options["output"]
    ending = Path(name).suffix[1:].lower()
    form = options["format"] or (ending if ending in FORMATS else "csv")
    mark = BYTE_ORDER_MARK if options["bom"] and form == "csv" else b""
    data = mark + FORMATS[form].write(listing)
    if name == "-":
        command.send(data, binary=form == "xlsx")
    else:
        command.write_file(name, data)
        command.tell(f"Wrote {Path(name)}.")
