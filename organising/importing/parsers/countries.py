"""A country from a code, a name or a nationality. The names are those of two libraries."""

import gettext
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import django.conf
import django_countries
from django.utils import translation
from django.utils.translation import gettext as _
from django_countries import countries
from django_countries.data import COUNTRIES

from organising.importing.parsers.cells import BadCell, is_blank, quoted
from organising.importing.parsers.headers import HINT, key, words

LANGUAGES = ("fr", "es", "de", "nl", "it", "zh_Hans")
MORE_LANGUAGES = (
    "ru", "uk", "pl", "cs", "sk", "hu", "ro", "da", "sv", "nb", "fi", "pt", "pt_PT", "pt_BR", "ja",
    "ko", "ko_KR", "zh_Hant",
)  # fmt: skip
# Everyday names that the ISO list lacks.
ALSO = {
    "GB": "UK, Great Britain, Britain, England, Scotland, Wales, Northern Ireland, Royaume-Uni, "
    "Grande-Bretagne, Angleterre, Reino Unido, Gran Bretaña, Inglaterra, Großbritannien, "
    "Vereinigtes Königreich, Verenigd Koninkrijk, Groot-Brittannië, Engeland, Regno Unito, "
    "Gran Bretagna, Inghilterra, 英国",
    "NL": "Holland, The Netherlands, Pays-Bas, Hollande, Países Bajos, Holanda, Niederlande, "
    "Nederland, Paesi Bassi, Olanda, 荷兰",
    "US": "United States, États-Unis, Estados Unidos, EE. UU., Vereinigte Staaten, "
    "Verenigde Staten, Stati Uniti, 美国",
    "CZ": "République tchèque, Tchéquie, República Checa, Chequia, Tschechien, Tsjechië, "
    "Tschechische Republik, Repubblica Ceca, Cechia, Česko, 捷克",
    "RU": "Russie, Rusia, Russland, Rusland, Россия, 俄罗斯",
    "KR": "Korea, Corée, Corée du Sud, Corea del Sur, Südkorea, Zuid-Korea, Corea del Sud, 韩国",
    "CN": "PR China, PRC, People's Republic of China, 中國",
    "TW": "Chinese Taipei, 台湾, 台灣, 中华台北, 中国台北, 中国台湾",
    "HK": "Hong Kong China, 香港, 中国香港",
    "MO": "Macau, 澳门, 中国澳门",
    "DK": "Danmark", "SE": "Sverige", "NO": "Norge", "FI": "Suomi", "PL": "Polska",
    "HU": "Magyarország", "SK": "Slovensko", "UA": "Україна",
}  # fmt: skip
# The one-letter codes on cars.
CAR_CODES = {
    "A": "AT", "B": "BE", "D": "DE", "E": "ES", "F": "FR", "H": "HU", "I": "IT", "J": "JP",
    "L": "LU", "N": "NO", "P": "PT", "S": "SE",
}  # fmt: skip
# How adjectives end, so that "française" finds "français", and "belge" finds "Belgique".
ENDING = re.compile(
    r"(ique|ien(ne)?|isch(e[rs]?)?|isk|sk[aiy]?|erin|ais(e)?|es[ae]?|ic[ao]|ian[ao]|ia|ie|ca|co"
    r"|er|se|[aeios])$"
)
SHORTEST_STEM = 4


def _catalogues(package: str | None, codes: tuple[str, ...]) -> list[gettext.NullTranslations]:
    folder = Path(package or "").with_name("locale")
    return [gettext.translation("django", folder, [code], fallback=True) for code in codes]


def _names(languages: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    catalogues = _catalogues(django_countries.__file__, languages)
    for code, official in COUNTRIES.items():
        with translation.override(None):
            english = [official, countries.COMMON_NAMES.get(code, official)]
            names = [str(name) for name in english + countries.OLD_NAMES.get(code, [])]
        names += [catalogue.gettext(name) for catalogue in catalogues for name in names]
        names += [code, countries.alpha3(code), countries.ioc_code(code)]
        yield from ((name, code) for name in names if name)


def _index(names: Iterator[tuple[str, str]]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, code in names:
        found.setdefault(key(name), set()).add(code)
    return found


@cache
def _codes() -> dict[str, set[str]]:
    also = {word: {code} for code, names in ALSO.items() for word in words(names)}
    return _index(_names(LANGUAGES)) | also


@cache
def _shared_nationalities() -> frozenset[str]:
    """Such as "Congolese". Only countries with an Olympic team count, which Réunion is not."""
    from countryinfo import CountryInfo

    peoples = {
        (code, key(about.get("demonym") or ""))
        for about in CountryInfo.all().values()
        if (code := (about.get("ISO") or {}).get("alpha2")) and countries.ioc_code(code)
    }
    return frozenset(word for word, n in Counter(word for _code, word in peoples).items() if n > 1)


def _nationalities() -> Iterator[tuple[str, str]]:
    from countryinfo import CountryInfo  # only now: most lists hold codes

    # Most nationalities are also the name of a language, and Django has those translated.
    languages = _catalogues(django.conf.__file__, LANGUAGES + MORE_LANGUAGES)
    taken = set[str]()
    # "French" is also said of Réunion, so the largest country keeps the word.
    for about in sorted(CountryInfo.all().values(), key=lambda c: -(c.get("population") or 0)):
        if (code := (about.get("ISO") or {}).get("alpha2")) not in COUNTRIES:
            continue
        people = about.get("demonym") or ""
        names = [people, about.get("nativeName") or "", *(about.get("altSpellings") or ())]
        names += [catalogue.gettext(people) for catalogue in languages if people]
        for name in set(names) - taken - {""}:
            taken.add(name)
            yield name, code


@cache
def _rarer_codes() -> dict[str, set[str]]:
    return _index(_nationalities()) | _index(_names(MORE_LANGUAGES))


@cache
def _stems() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, codes in (_rarer_codes() | _codes()).items():
        for stem in (name, ENDING.sub("", name)):
            found.setdefault(stem, set()).update(codes)
    return {stem: codes for stem, codes in found.items() if len(stem) >= SHORTEST_STEM}


def _meant(cell: str) -> set[str]:
    flag = [chr(ord(sign) - 0x1F1E6 + ord("A")) for sign in cell if "🇦" <= sign <= "🇿"]
    forms = [key(form) for form in (cell, HINT.sub("", cell[:200]), "".join(flag))]
    # The whole cell comes first: without its brackets, one Congo would pass for the other.
    for form in filter(None, forms):
        for index in (_codes, _rarer_codes):
            if codes := index().get(form):
                return codes
    return set()


def is_country(cell: str) -> bool:
    """Whether it would be one under any header. "No" and "S" are not."""
    return (len(cell) > 3 or cell.isupper() or not cell.isascii()) and len(_meant(cell)) == 1


def is_guess(cell: str) -> bool:
    """Of a cell that `country` reads: one letter, a word's stem, or a people of two countries."""
    return key(cell) not in _codes() and (not _meant(cell) or key(cell) in _shared_nationalities())


def country(cell: str) -> str:
    """The two-letter ISO code, or nothing for an empty cell."""
    if is_blank(cell):
        return ""
    if cell in CAR_CODES:
        return CAR_CODES[cell]
    stem = ENDING.sub("", key(cell))
    codes = _meant(cell) or (_stems().get(stem, set()) if stem != key(cell) else set())
    if len(codes) == 1:
        return min(codes)
    if codes:
        raise BadCell(
            _("%(cell)s can mean %(codes)s. Write one of those codes.")
            % {"cell": quoted(cell), "codes": " / ".join(sorted(codes))}
        )
    raise BadCell(
        _("%(cell)s is not a country that we know. Write its code, such as NL or NED.")
        % {"cell": quoted(cell)}
    )
