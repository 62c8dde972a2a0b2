import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import deskhand
from deskhand import errors, expect

from conftest import ROOT


def eventually(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def test_actions_reach_the_program_and_results_are_json_and_text(form, log, tmp_path, monkeypatch):
    assert form.click("Count")["effect"] == "changed"
    form.locator("Name").fill("Spaß \"x\"")
    form.locator("Gift wrap").check()
    form.click("Delete", in_="Bob")
    assert {"clicked Count", 'name Spaß "x"', "wrap True", "deleted Bob"} <= set(log())
    assert form.locator("Name").text() == 'Spaß "x"'
    assert form.locator("Gift wrap").is_("checked") is True
    assert form.is_("Large", "checked") is False
    assert '[Button] "Count"' in str(form.snapshot())
    assert "Count: 2" in str(form.click("Count", diff=True))
    monkeypatch.chdir(tmp_path)
    form.capture(out=Path("form.png"))
    assert (tmp_path / "form.png").read_bytes().startswith(b"\x89PNG")


def test_failures_are_exceptions_of_their_code(desktop, form, log):
    with pytest.raises(errors.AmbiguousError) as raised:
        form.click("Twin", timeout=0)
    assert raised.value.retry_safe and len(raised.value.result["candidates"]) == 2
    with pytest.raises(errors.PolicyDeniedError):
        form.locator("Password").text()
    with pytest.raises(errors.BadArgumentError):
        form.fill("Name", "\ud800")
    with pytest.raises(errors.TooLargeError):
        form.fill("Name", "x" * (17 << 20))
    assert log() == []
    with pytest.raises(errors.DisabledError) as raised:
        desktop.batch([{"command": "click", "window": "Fixture", "target": name, "timeout": 0}
                       for name in ("Count", "Locked")])
    assert not raised.value.retry_safe and log() == ["clicked Count"]


def test_assertions_wait_and_fail_with_what_was_seen(form):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(expect(form.locator("Victim"), timeout=120).to_be_gone)
        form.click("Remove")
        waiting.result()
    form.fill("Name", "Ann Lee")
    name, wrap = (expect(form.locator(each), timeout=0.2) for each in ("Name", "Gift wrap"))
    name.to_have_text("Ann Lee")
    name.to_contain_text("Lee")
    wrap.to_be_unchecked()
    expect(form.locator("Locked")).to_be_disabled()
    for failing, seen in ((lambda: name.to_have_text("Ann"), "Ann Lee"),
                          (lambda: name.to_have_text(""), "Ann Lee"),
                          (lambda: name.to_contain_text("lee"), "Ann Lee"),
                          (wrap.to_be_checked, "Gift wrap"), (wrap.to_be_gone, "Gift wrap"),
                          (expect(form.locator("Absent"), timeout=0).to_be_visible, "Absent"),
                          (expect(form, timeout=0).to_be_closed, "be closed")):
        with pytest.raises(AssertionError, match=seen):
            failing()
    form.close()
    expect(form, timeout=120).to_be_closed()


def test_one_call_can_be_cancelled(desktop, form, log):
    cancellation = deskhand.Cancellation()
    steps = [{"command": "click", "window": "Fixture", "target": "Count"},
             {"command": "wait", "seconds": 3600}]
    with ThreadPoolExecutor() as pool:
        running = pool.submit(desktop.batch, steps, cancellation=cancellation)
        eventually(log)
        cancellation.cancel()
        assert isinstance(running.exception(), deskhand.CancelledError)
        assert not running.exception().retry_safe
    with pytest.raises(deskhand.CancelledError):
        form.click("Count", cancellation=cancellation)

    def interrupt():
        eventually(lambda: len(log()) == 2)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        desktop.batch(steps)
    # This click would wait for an hour if the batch were still running.
    form.click("Nothing")
    assert log() == ["clicked Count", "clicked Count", "clicked Nothing"]


def test_a_desktop_that_cannot_start_or_has_ended_says_why(monkeypatch):
    with pytest.raises(errors.BadArgumentError, match="screen size"):
        deskhand.Desktop(private=True, size="big")
    for name, error in (("", errors.BadArgumentError), ("absent", errors.NoDesktopError)):
        with pytest.raises(error):
            deskhand.Desktop(name=name)
    with deskhand.Desktop(private=True) as desktop:
        pid = desktop.launch("galculator", timeout=120)["pid"]
    eventually(lambda: not Path(f"/proc/{pid}/exe").exists())
    with pytest.raises(errors.FailedError, match="closed"):
        desktop.windows()
    for program in ("/bin/true", "/bin/echo", "/absent"):
        monkeypatch.setenv("DESKHAND_PROGRAM", program)
        with pytest.raises(errors.FailedError):
            deskhand.Desktop()


def test_a_forked_child_does_not_keep_the_server_alive():
    with deskhand.Desktop() as desktop:
        child = multiprocessing.get_context("fork").Process(target=time.sleep, args=(600,))
        child.start()
    child.kill()
    # A server that had to be killed would have no exit code of its own.
    assert desktop._connection._process.returncode == 0


def test_an_edit_that_was_not_ended_is_a_warning(desktop, form):
    with deskhand.Desktop(name=desktop.name, headless=True) as careful:
        with pytest.warns(deskhand.DeskhandWarning, match="commit"):
            assert careful.window("Fixture").fill("Name", "Ann")["committed"] is False


def test_the_example_prints_the_product():
    example = ROOT / "examples/python/multiply.py"
    assert subprocess.check_output([sys.executable, example], text=True) == "42\n"
    assert example.read_text().split("\n\n", 1)[1] in (ROOT / "docs/guides/python.md").read_text()
