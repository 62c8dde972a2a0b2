import json
import subprocess
import sys
from xml.etree import ElementTree

from conftest import ROOT

TESTS = """
import pytest
from deskhand import expect

@pytest.mark.parametrize("digit", ["7", "8", "/"])
def test_press(desktop, digit):
    assert desktop.windows()["windows"] == []
    calculator = desktop.open("galculator", timeout=120)
    calculator.click(digit)
    expect(calculator.locator("edit:"), timeout=1).to_have_text(digit)
"""


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-p", "deskhand.pytest_plugin", *options]
    return subprocess.run([*command, "-p", "no:cacheprovider"], cwd=folder, capture_output=True,
                          text=True)


def test_a_failure_keeps_the_view_the_picture_and_the_trace(tmp_path):
    (tmp_path / "test_it.py").write_text(TESTS)
    output = run_pytest(tmp_path, "-n", "2", "--junitxml=junit.xml").stdout
    assert "1 failed, 2 passed" in output and '[Edit] = "0"' in output and '[Button] "7"' in output
    [folder] = (tmp_path / "deskhand-results").iterdir()
    assert (folder / "screen.png").read_bytes().startswith(b"\x89PNG")
    trace = [json.loads(line) for line in (folder / "trace.jsonl").read_text().splitlines()]
    assert [entry["command"] for entry in trace] == ["windows", "launch", "click", "wait"]
    attached = [each.get("value")
                for each in ElementTree.parse(tmp_path / "junit.xml").iter("property")]
    assert attached == [str(folder / name)
                        for name in ("screen.png", "trace.html", "trace.jsonl", "view.txt")]


def test_the_example_passes_and_is_not_run_in_parallel_on_one_desktop(tmp_path):
    example = ROOT / "examples/python/test_calculator.py"
    assert "2 passed" in run_pytest(tmp_path, example).stdout
    shared = run_pytest(tmp_path, example, "-n", "2", "--deskhand-own-desktop")
    assert "in parallel" in shared.stdout
    assert example.read_text().split("\n\n", 1)[1] in (ROOT / "docs/guides/python.md").read_text()
