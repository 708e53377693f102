"""A country from its ISO code, its Olympic code, or its name in one of our seven languages."""

import gettext
from functools import cache
from pathlib import Path

import django_countries
from django.utils import translation
from django.utils.translation import gettext as _
from django_countries import countries
from django_countries.data import COUNTRIES

from organising.importing.parsers.cells import BadCell, is_blank, quoted
from organising.importing.parsers.headers import HINT, key, words

LANGUAGES = ("fr", "es", "de", "nl", "it", "zh_Hans")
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


@cache
def _codes() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    folder = Path(django_countries.__file__).with_name("locale")
    catalogues = [gettext.translation("django", folder, [code]) for code in LANGUAGES]
    for code, official in COUNTRIES.items():
        with translation.override(None):
            english = [official, countries.COMMON_NAMES.get(code, official)]
            names = [str(name) for name in english + countries.OLD_NAMES.get(code, [])]
        names += [catalogue.gettext(name) for catalogue in catalogues for name in names]
        names += [code, countries.alpha3(code), countries.ioc_code(code)]
        for name in filter(None, names):
            found.setdefault(key(name), set()).add(code)
    return found | {word: {code} for code, names in ALSO.items() for word in words(names)}


def country(cell: str) -> str:
    """The two-letter ISO code, or nothing for an empty cell."""
    if is_blank(cell):
        return ""
    flag = [chr(ord(sign) - 0x1F1E6 + ord("A")) for sign in cell if "🇦" <= sign <= "🇿"]
    for reading in (cell, HINT.sub("", cell[:200]), "".join(flag)):
        codes = _codes().get(key(reading), set())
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
