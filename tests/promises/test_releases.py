"""What a release wrote opens in this one, and what it offered is still offered."""

import gzip
import json
import subprocess
import sys

import pytest

from organising.backups.restoring import restore
from tests.promises import interfaces, names, reading
from tests.promises.record import RELEASES
from tests.support.servers import ROOT
from tournament.rights import CONSOLE
from windround import __version__


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def as_far_as(then, now):
    """`now` without the columns and kinds that were added since."""
    if isinstance(then, dict):
        return {key: as_far_as(part, now[key]) for key, part in then.items()}
    if isinstance(then, list):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def told_by(release):
    return json.loads((release / "told.json").read_text("utf-8"))


def test_this_release_is_on_record():
    assert (RELEASES / __version__).is_dir(), "run python -m tests.promises.record"


@pytest.mark.no_database
def test_its_database_opens_whole(release, windround):
    windround.env.pop("DATABASE_URL", None)
    windround.data.mkdir()
    packed = (release / "windround.sqlite3.gz").read_bytes()
    (windround.data / "windround.sqlite3").write_bytes(gzip.decompress(packed))
    command = [sys.executable, "-m", "tests.promises.reading"]
    now = json.loads(subprocess.check_output(command, env=windround.env, cwd=ROOT))
    then = {path.stem: json.loads(path.read_text("utf-8")) for path in release.glob("*.json")}
    assert then["told"]
    assert as_far_as(then, now) == then


def test_its_backups_restore_whole(release, db):
    for slug, then in told_by(release).items():
        with (release / f"{slug}.windround").open("rb") as file:
            now = reading.told(restore(file, by=CONSOLE).tournament)
        now["history"] = [action for action in now["history"] if action != "restore"]
        assert as_far_as(then, now) == then


@pytest.mark.no_database
@pytest.mark.parametrize("kind", interfaces.KINDS)
def test_its_interfaces_stand(release, kind):
    promised = (release / f"{kind}.txt").read_text("utf-8").splitlines()
    # A digest of a field's choices changes when one is added. Each choice has its own line.
    promised = [fact for fact in promised if " x-spec-enum-id = " not in fact]
    assert promised
    assert sorted(set(promised) - set(interfaces.KINDS[kind]())) == []


@pytest.mark.no_database
def test_its_python_names_still_import_and_take_their_arguments(release):
    broken = {}
    for line in (names.FOLDER / f"{release.name}.txt").read_text("utf-8").splitlines():
        try:
            names.check(line)
        except (ImportError, AttributeError, TypeError, AssertionError) as error:
            broken[line] = repr(error)
    assert broken == {}
