from tests import factories as make
from tournament.models import Player, Seat, Table, journal
from tournament.models.entry import newest_first


def test_a_row_is_deleted_without_its_children(db):
    table = make.table(make.make_tournament())
    journal.delete_without_cascade(Table, [table.pk])
    assert (Table.objects.count(), Seat.objects.filter(table=table.pk).count()) == (1, 4)
    journal.insert(Table, [table])


def test_reading_rows_back_gives_only_those_asked_for(db):
    ids = sorted(make.make_tournament().player_set.values_list("id", flat=True))
    for asked in (ids, ids[2:5], ids[::2], [ids[0], ids[0], ids[2]], []):
        assert set(journal.read(Player, asked)) == set(asked)


def test_the_history_is_read_in_batches_with_none_left_out(db):
    tournament = make.make_tournament()
    make.play(make.table(tournament), *[make.DRAW] * 5)
    for size in (1, 2, 50):
        assert list(newest_first(tournament.entries.all(), size)) == list(tournament.entries.all())
