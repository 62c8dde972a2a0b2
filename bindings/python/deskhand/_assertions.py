"""Assertions that wait until they hold, and raise AssertionError when the time runs out."""

from __future__ import annotations

import time
from typing import Callable, overload

from . import errors
from ._desktop import Locator, Window

# pytest leaves this module's frames out of a traceback.
__tracebackhide__ = True

_DEFAULT_SECONDS = 5.0
_SECONDS_BETWEEN_READS = 0.05


def _require(subject: object, wish: str, wait: Callable[[], object]) -> None:
    try:
        wait()
    except (errors.TimeoutError, errors.NotFoundError, errors.NoWindowError) as error:
        raise AssertionError(f"expected {subject} to {wish}: {error}") from None


def _require_str(value: object) -> None:
    """None would leave the condition out, and the wait would pass for any control."""
    if not isinstance(value, str):
        raise TypeError(f"the assertion takes a str, not {type(value).__name__}")


class LocatorAssertions:
    def __init__(self, locator: Locator, timeout: float) -> None:
        self._locator = locator
        self._timeout = timeout

    def to_have_text(self, text: str) -> None:
        """The control's whole text is exactly `text`."""
        _require_str(text)
        _require(self._locator, f"have the text {text!r}",
                 lambda: self._locator.wait(value=text, timeout=self._timeout))

    def to_contain_text(self, text: str) -> None:
        """The control's text contains `text`. Case matters."""
        end = time.monotonic() + self._timeout

        def wait() -> None:
            while text not in (seen := self._locator.text(timeout=max(0, end - time.monotonic()))):
                if time.monotonic() >= end:
                    raise errors.TimeoutError(f"its text starts with {seen[:400]!r}")
                time.sleep(_SECONDS_BETWEEN_READS)

        _require(self._locator, f"contain the text {text!r}", wait)

    def to_have_state(self, state: str) -> None:
        """The control is in all of these states, such as "checked,not-disabled"."""
        _require_str(state)
        _require(self._locator, f"be {state}",
                 lambda: self._locator.wait(state=state, timeout=self._timeout))

    def to_be_gone(self) -> None:
        """A complete search finds no such control."""
        _require(self._locator, "be gone",
                 lambda: self._locator.wait(gone=True, timeout=self._timeout))

    def to_be_visible(self) -> None:
        self.to_have_state("visible")

    def to_be_enabled(self) -> None:
        self.to_have_state("enabled")

    def to_be_disabled(self) -> None:
        self.to_have_state("disabled")

    def to_be_checked(self) -> None:
        self.to_have_state("checked")

    def to_be_unchecked(self) -> None:
        self.to_have_state("not-checked,not-mixed")

    def to_be_focused(self) -> None:
        self.to_have_state("focused")

    def to_be_selected(self) -> None:
        self.to_have_state("selected")


class WindowAssertions:
    def __init__(self, window: Window, timeout: float) -> None:
        self._window = window
        self._timeout = timeout

    def to_be_open(self) -> None:
        _require(self._window, "be open", lambda: self._window.wait(timeout=self._timeout))

    def to_be_closed(self) -> None:
        _require(self._window, "be closed",
                 lambda: self._window.wait(gone=True, timeout=self._timeout))


@overload
def expect(subject: Locator, *, timeout: float = ...) -> LocatorAssertions:
    ...


@overload
def expect(subject: Window, *, timeout: float = ...) -> WindowAssertions:
    ...


def expect(subject: Locator | Window, *,
           timeout: float = _DEFAULT_SECONDS) -> LocatorAssertions | WindowAssertions:
    """Returns the assertions about a control or a window. Each waits up to `timeout` seconds."""
    if isinstance(subject, Locator):
        return LocatorAssertions(subject, timeout)
    if isinstance(subject, Window):
        return WindowAssertions(subject, timeout)
    raise TypeError(f"expect takes a Locator or a Window, not {type(subject).__name__}")
