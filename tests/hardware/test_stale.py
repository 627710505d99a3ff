"""What is committed is what the source makes, on any machine."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from hardware import __main__ as command
from hardware.source import wiring
from pegboard.errors import PegboardError

BUZZER = wiring.DIAGRAMS["buzzer"]


@pytest.fixture(scope="module")
def files():
    return command.generated()


@pytest.fixture
def copy(tmp_path, files, monkeypatch):
    monkeypatch.setattr(command, "generated", lambda: files)
    assert command.main([], tmp_path) == 0
    return tmp_path


@pytest.fixture
def graphviz():
    if not shutil.which("dot"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Graphviz's dot is not on PATH")


def test_nothing_committed_is_stale(files):
    assert command.stale(command.FOLDER, files) == [], "run `python -m hardware`"
    assert command.strays(command.FOLDER, files) == []


def test_nothing_is_stale_with_another_hash_seed_locale_and_no_graphviz(tmp_path):
    elsewhere = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "TZ": "Asia/Tokyo", "PATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "hardware", "--check"],
        cwd=command.FOLDER.parent,
        env={**os.environ, **elsewhere},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("ending", ["parts.csv", "power.md", "schematic.svg", "power.svg", ".dxf"])
def test_a_stale_file_fails_the_check_until_it_is_remade(copy, files, capsys, ending):
    name = next(name for name in files if name.endswith(ending))
    wrong = files[name].replace(b"1", b"2", 1)
    (copy / name).write_bytes(wrong)
    assert command.main(["--check"], copy) == 1
    assert capsys.readouterr().err.startswith(f"{name} is stale")
    assert (copy / name).read_bytes() == wrong
    assert command.main([], copy) == 0
    assert (copy / name).read_bytes() == files[name]


def test_a_missing_file_fails_the_check(copy):
    (copy / "schematic.svg").unlink()
    assert command.main(["--check"], copy) == 1


def test_a_drawing_without_a_generator_is_named_and_kept(copy, capsys):
    (copy / "old.svg").write_text("<svg/>")
    assert command.main([], copy) == 1
    assert capsys.readouterr().err.startswith("old.svg has no generator")
    assert (copy / "old.svg").exists()


def test_a_diagram_is_redrawn_when_its_wires_change(graphviz, files):
    moved = BUZZER._replace(runs=("U1 K1 L1_+1",))
    redrawn = wiring.drawn(wiring.harness(moved), files["wiring/buzzer.svg"])
    words = "".join(ElementTree.fromstring(redrawn).itertext())
    assert "GP6" in words
    assert "GP22" not in words


def test_a_diagram_edited_by_hand_is_redrawn(graphviz, files):
    edited = files["wiring/buzzer.svg"].replace(b"GP22", b"GP28")
    redrawn = wiring.drawn(wiring.harness(BUZZER), edited)
    assert b"GP22" in redrawn
    assert b"GP28" not in redrawn


def test_redrawing_without_graphviz_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PegboardError, match="install Graphviz"):
        wiring.drawn(wiring.harness(BUZZER), b"")
