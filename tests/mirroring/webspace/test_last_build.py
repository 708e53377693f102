"""The pages that are kept between uploads hold players' names."""

from mirroring.webspace import uploading, watching
from tests import factories as make
from tournament import history
from tournament.models import Entry


def kept_for(pk):
    file = uploading.last_build(pk)
    file.parent.mkdir(exist_ok=True)
    file.write_text("Mei Lin")
    return file


def test_they_go_with_a_tournament_or_an_erased_entrant(db, django_capture_on_commit_callbacks):
    tournament = make.make_tournament(players=0, seated=0)
    own, of_deleted = kept_for(tournament.pk), kept_for(tournament.pk + 1)
    watching.look()
    assert own.exists() and not of_deleted.exists()
    with django_capture_on_commit_callbacks(execute=True):
        history.rewritten.send(Entry, tournament=tournament)
    assert not own.exists()
