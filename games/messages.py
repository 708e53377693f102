"""How a game speaks: in English templates with values, which the site translates."""

from collections.abc import Mapping
from dataclasses import dataclass, field


def gettext_noop(text: str) -> str:
    """Mark text for the translators. The name is the one that gettext's tools look for."""
    return text


@dataclass(frozen=True)
class Phrase:
    """A template with %(named)s values. A value may be a phrase itself."""

    text: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text % self.values if self.values else self.text


class Breach(ValueError):
    """Input that the rules do not allow: a code for programs and a phrase for people."""

    def __init__(self, code: str, text: str, /, **values: object) -> None:
        self.code = code
        self.phrase = Phrase(text, values)
        super().__init__(str(self.phrase))
