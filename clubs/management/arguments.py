"""Arguments that the commands `club` and `ranking` share."""

from argparse import ArgumentTypeError
from datetime import date

from organising.importing.parsers import cells, dates


def day(text: str) -> date:
    try:
        return dates.day(text)
    except cells.BadCell as fault:
        raise ArgumentTypeError(str(fault)) from None
