"""docs/reference/limits.md says what the code does."""

import re
from datetime import timedelta
from pkgutil import resolve_name

from tests.support.servers import ROOT

ROW = re.compile(r"^\| ([^|]+) \| ([\d,.]+) ?([^|]*?) ?\|[^|]*\| `([\w.]+)` \|$", re.MULTILINE)
UNITS = {"KB": 1024, "MB": 1024 * 1024, "days": timedelta(days=1)}


def constant(name):
    if name.startswith("settings."):
        return resolve_name(f"django.conf:{name}")
    holder, _, last = name.rpartition(".")
    found = resolve_name(holder)
    return found[last] if isinstance(found, dict) else getattr(found, last)


def test_each_figure_is_that_of_its_constant():
    page = (ROOT / "docs/reference/limits.md").read_text("utf-8")
    rows = ROW.findall(page)
    assert len(rows) == page.count("` |\n") > 70
    stated = {name: float(n.replace(",", "")) * UNITS.get(unit, 1) for _, n, unit, name in rows}
    assert stated == {name: constant(name) for name in stated}
