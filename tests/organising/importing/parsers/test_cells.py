from fractions import Fraction

import pytest
from django_countries import countries

from organising.importing.parsers import cells
from organising.importing.parsers.countries import country


@pytest.mark.parametrize(
    "written", ["-46", "−46", "– 46", "(46)", "46-", "-46.0", "-4.6E+1", "－４６"]
)
def test_a_negative_score_however_it_is_typed(written):
    assert cells.whole(written) == -46


def test_plus_signs_thousands_and_halves():
    assert [cells.whole(cell) for cell in ("+46", "1,234", "1.234", "1 234")] == [46, *[1234] * 3]
    assert [cells.fraction(cell) for cell in ("0,5", ".5", "½", "1/2")] == [Fraction(1, 2)] * 4
    assert cells.fraction("1½") == Fraction(3, 2)


@pytest.mark.parametrize(
    "written", ["12,5", "12.000", "NaN", "inf", "1e999", "1_0", "²", "9" * 5000]
)
def test_what_is_not_clearly_a_whole_number_is_refused(written):
    with pytest.raises(cells.BadCell):
        cells.whole(written)


@pytest.mark.parametrize("written", ["04090055", "4090055", "4090055.0", "'04090055", "0409 0055"])
def test_an_ema_number_gets_its_zero_back(written):
    assert cells.ema_number(written) == "04090055"


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("NL", "nl, NLD, NED, Netherlands, Pays-Bas, Paises Bajos, Niederlande, Olanda, 荷兰, 🇳🇱"),
        ("DE", "GER, DEU, Allemagne, Alemania, Deutschland, Duitsland, Germania, 德国"),
        ("GB", "UK, GBR, United Kingdom, Royaume-Uni, England"),
        ("CH", "SUI, Suisse, Suiza, Schweiz, Zwitserland, Svizzera, 瑞士"),
        ("AT", "AUT, Autriche, Österreich, Oostenrijk, Austria (AT)"),
        ("NA", "NA, Namibia"),
        ("", "-, n/a"),
    ],
)
def test_one_country_by_any_of_its_names(code, names):
    assert {country(name) for name in names.split(", ")} == {code}


def test_every_code_that_we_export_reads_as_itself():
    assert [code for code, _name in countries if country(code) != code] == []


def test_a_code_that_iso_and_the_olympics_give_to_different_countries_is_asked_about():
    with pytest.raises(cells.BadCell, match="BH / BN"):
        country("BRN")


@pytest.mark.parametrize(
    "error",
    [
        "#NV",
        "#BEZUG!",
        "#SPILL!",
        "Err:502",
        "#N/B",
        "#¡VALOR!",
        "#NOM?",
        "#Н/Д",
        "#ÜBERLAUF!",
        "#DIV/0!",
        "####",
    ],
)
def test_a_spreadsheet_s_error_in_any_language_is_no_name(error):
    with pytest.raises(cells.BadCell, match="spreadsheet’s error"):
        cells.text(error, 120)


def test_a_team_may_begin_with_a_hash():
    assert [cells.text(name, 120) for name in ("#1", "#Winning!")] == ["#1", "#Winning!"]
