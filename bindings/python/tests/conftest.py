import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def log(tmp_path):
    """Returns a function that reads the form's own log, which is the proof of an action."""
    path = tmp_path / "log"
    path.touch()
    # The form logs its first page when it starts.
    return lambda: [line for line in path.read_text().splitlines() if line != "page 0"]


@pytest.fixture
def form(desktop, log, tmp_path):
    return desktop.open("/usr/bin/python3", ROOT / "tests/fixtures/gtk3.py", tmp_path / "log",
                        timeout=120)


@pytest.fixture(autouse=True)
def own_state(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("DESKHAND_")]:
        if name != "DESKHAND_PROGRAM":
            monkeypatch.delenv(name)
    monkeypatch.setenv("DESKHAND_STATE", str(tmp_path / "state"))
