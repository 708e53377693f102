"""run.py, beside stand-ins for Windround and pytest that need no download."""

import shutil
import subprocess
import sys

import pytest

import run as run_py
from tests.support.servers import ROOT

NO_WHEEL = "ERROR: No matching distribution found for numpy"
ECHO = "import sys; print({name!r}, '.venv' in sys.prefix, *sys.argv[1:])"


@pytest.mark.no_database
def test_it_installs_once_and_hands_over(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    for name in ("requirements.txt", "requirements-dev.txt"):
        (tmp_path / name).write_text("# nothing\n")
    for name in ("manage", "pytest"):
        (tmp_path / f"{name}.py").write_text(ECHO.format(name=name))

    def run(*arguments):
        command = [sys.executable, tmp_path / "run.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    first, second = run(), run("demo", "--players", "8")
    assert (first.stdout, "Installing" in first.stderr) == ("manage True serve\n", True)
    assert (second.stdout, second.stderr) == ("manage True demo --players 8\n", "")
    tested = run("test", "-k", "dead").stdout
    assert tested.startswith("pytest True") and tested.endswith("-k dead\n")


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        (f"WARNING: Retrying (Retry(total=4)) after NewConnectionError\n{NO_WHEEL}", "internet"),
        (NO_WHEEL, "has no wheel for Python 3."),
        ("error: subprocess-exited-with-error\nFailed building wheel for numpy", "has no wheel"),
        ("ERROR: [Errno 28] No space left on device", "the reason that pip gives"),
    ],
)
def test_it_blames_the_internet_only_when_pip_could_not_connect(said, advice):
    assert advice in run_py.why_pip_failed(said)


@pytest.mark.parametrize(
    ("pango", "pip_says", "asked", "told"),
    [(True, "", False, False), (False, "", True, False), (False, NO_WHEEL, True, True)],
)
def test_without_pango_it_installs_plutoprint_if_it_can(
    tmp_path, monkeypatch, capsys, pango, pip_says, asked, told
):
    (tmp_path / "weasyprint.py").write_text("" if pango else "raise OSError('no library')")
    (tmp_path / "pip.py").write_text(
        f"import sys; open('asked', 'w').write(sys.argv[-1]); sys.exit({pip_says!r} or 0)"
    )
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name, value in [("ROOT", tmp_path), ("PYTHON", sys.executable)]:
        monkeypatch.setattr(run_py, name, value)
    monkeypatch.setattr(run_py, "PIP", [sys.executable, "pip.py"])
    run_py.install_pdf_engine()
    assert [file.read_text() for file in tmp_path.glob("asked")] == ["requirements-pdf.txt"] * asked
    assert ("Print from the browser" in capsys.readouterr().err) == told
