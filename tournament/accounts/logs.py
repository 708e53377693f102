"""Django logs the address of a request that fails, and some addresses are keys."""

import logging
import re

# Any route whose address holds a secret puts it after one of these words.
SECRET_IN_PATH = re.compile(r"(/(?:join|welcome|opened|code|jobs|score/\d+/\d+)/)[^/\s'\"]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub(r"\1***", super().format(record))
