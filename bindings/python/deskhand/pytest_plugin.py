"""Gives each test a desktop, and keeps what was on the screen if the test fails."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any, Callable, Generator, Iterator

import pytest

from ._desktop import Desktop
from ._error import DeskhandError
from ._program import find_program

_running = pytest.StashKey[tuple[Desktop, Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("deskhand")
    group.addoption("--deskhand-output", default="deskhand-results", metavar="FOLDER",
                    help="where the picture and the trace of a failed test are kept")
    group.addoption("--deskhand-own-desktop", action="store_true",
                    help="run on your own desktop, as Windows and macOS need")


@pytest.fixture
def desktop_options() -> dict[str, Any]:
    """Override this fixture to pass further arguments to `Desktop`, such as `size` or `env`."""
    return {}


@pytest.fixture
def desktop(request: pytest.FixtureRequest, desktop_options: dict[str, Any],
            tmp_path_factory: pytest.TempPathFactory) -> Iterator[Desktop]:
    """A new private desktop, which ends with all its programs after the test."""
    is_private = not request.config.getoption("deskhand_own_desktop")
    if not is_private and int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)) > 1:
        pytest.fail("tests that share your own desktop cannot run in parallel; leave out -n",
                    pytrace=False)
    trace = tmp_path_factory.mktemp("deskhand") / "trace.jsonl"
    env = {**desktop_options.get("env", {}), "DESKHAND_TRACE": str(trace)}
    options: dict[str, Any] = {"private": is_private, **desktop_options, "env": env}
    try:
        opened = Desktop(**options)
    except DeskhandError as error:
        pytest.fail(f"{error}\n--deskhand-own-desktop runs the tests on your own desktop.",
                    pytrace=False)
    with opened:
        request.node.stash[_running] = (opened, trace)
        yield opened
        del request.node.stash[_running]


def _folder_for(item: pytest.Item) -> Path:
    """The digest keeps apart the tests whose names differ only in what a file name cannot hold."""
    name = re.sub(r"[^A-Za-z0-9_]+", "-", item.nodeid).strip("-")[-80:]
    digest = hashlib.sha256(item.nodeid.encode(errors="replace")).hexdigest()[:8]
    output = str(item.config.getoption("deskhand_output"))
    return item.config.invocation_params.dir / output / f"{name}-{digest}"


def _attempt(what: str, collect: Callable[[], object]) -> str:
    """A failure to collect evidence must not hide the test's own failure."""
    try:
        return str(collect())
    except (DeskhandError, OSError, subprocess.SubprocessError) as error:
        return f"{what} could not be collected: {error}"


def _views_of(desktop: Desktop) -> str:
    windows = [each["ref"] for each in desktop.windows()["windows"] if not each["caller"]]
    views = [_attempt(f"The view of {ref}", desktop.window(ref).snapshot) for ref in windows]
    return "\n\n".join(views) or "There is no window."


def _keep_trace(trace: Path, folder: Path) -> None:
    if not trace.exists():
        raise DeskhandError("the test ran no command")
    shutil.copy(trace, folder)
    subprocess.run([find_program(), "trace", "view", trace, "--out", folder / "trace.html"],
                   check=True, capture_output=True)


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]  # pluggy 1.0 has no types.
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if not report.failed or _running not in item.stash:
        return
    opened, trace = item.stash[_running]
    folder = _folder_for(item)
    shutil.rmtree(folder, ignore_errors=True)
    # The trace is copied first, so that it holds only the test's own commands.
    steps = {"The folder": lambda: folder.mkdir(parents=True),
             "The trace": lambda: _keep_trace(trace, folder),
             "The picture": lambda: opened.capture(out=folder / "screen.png")}
    problems = [outcome for what, step in steps.items()
                if (outcome := _attempt(what, step)).startswith(what)]
    views = _attempt("The view", lambda: _views_of(opened))
    _attempt("The view", lambda: (folder / "view.txt").write_text(views + "\n", encoding="utf-8"))
    files = [str(file) for file in sorted(folder.glob("*"))]
    report.sections += [("deskhand view", views), ("deskhand files", "\n".join(files + problems))]
    item.user_properties += [("attachment", file) for file in files]
    report.user_properties = list(item.user_properties)
