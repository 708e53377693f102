"""A stored history keeps its translations when a sentence is reworded."""

import pytest
from django.utils import translation

from tests import factories as make
from tests.promises import history_sentences
from tournament.models import Entry
from tournament.sentence_codes import REWORDED, code_of

OLD, NEW = "Kicked off session %(session)s.", "Started session %(session)s."


@pytest.mark.no_database
def test_every_released_sentence_still_has_a_wording_for_the_translators():
    today = set(history_sentences.marked())
    first = {code_of(text): text for text in history_sentences.listed()}
    lost = {code: text for code, text in first.items() if REWORDED.get(code, text) not in today}
    assert len(first) > 100
    assert lost == {}, "list their new wordings in tournament/sentence_codes.py"


@pytest.mark.no_database
@pytest.mark.parametrize("stored", [{"code": code_of(OLD)}, {}], ids=["with a code", "from 0.1.0"])
def test_an_entry_is_read_in_its_sentences_new_wording(monkeypatch, stored):
    entry = Entry(phrase=stored | {"text": OLD, "values": {"session": 2}})
    monkeypatch.setitem(REWORDED, code := code_of(OLD), NEW)
    assert (entry.sentence, code_of(NEW)) == ("Started session 2.", code)
    with translation.override("de"):
        assert "Runde 2" in entry.sentence


def test_an_entry_stores_the_codes_of_its_sentence_and_its_parts(db):
    tournament = make.make_tournament()
    make.play(make.table(tournament), make.DRAW)
    phrase = tournament.entries.first().phrase
    parts = [part for part in phrase["values"].values() if isinstance(part, dict)]
    assert phrase["code"] == code_of(phrase["text"])
    assert "a draw" in [part["text"] for part in parts]
    assert code_of("a draw") == "6811c3cabd" in [part["code"] for part in parts]
