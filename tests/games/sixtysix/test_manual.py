import doctest
from pathlib import Path

PAGE = Path(__file__).resolve().parents[3] / "docs/reference/sixty-six.md"


def test_the_manuals_example_runs():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
