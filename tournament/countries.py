"""Countries in the order in which the reader's language lists them."""

from django.utils.translation import get_language
from django_countries import countries

from tournament.formatting import alphabetical

# Swedish has these as letters of their own, after Z.
_AFTER_Z = str.maketrans("åäö", "{|}")


def by_name() -> list[tuple[str, str]]:
    """Each code with its name. The library's own order counts only Latin letters."""
    named = [(code, str(countries.name(code)).strip()) for code in countries.countries]
    return sorted(named, key=lambda country: _order(country[1]))


def _order(name: str) -> bytes:
    language = get_language()
    if language == "zh-hans":
        return name.encode("gb18030")  # It numbers the common characters by their pinyin.
    return alphabetical(name.lower().translate(_AFTER_Z) if language == "sv" else name).encode()
