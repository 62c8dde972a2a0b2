"""The objects that a program works with: a desktop, its windows and their controls."""

from __future__ import annotations

import os
import warnings
from typing import Mapping

from ._commands import DesktopCommands, LocatorCommands, WindowCommands
from ._connection import Connection, StrPath
from ._error import DeskhandWarning
from ._program import find_program
from .errors import BadArgumentError, PolicyDeniedError


class Locator(LocatorCommands):
    """A control. Each call finds the control again, and waits until exactly one control matches."""

    def __repr__(self) -> str:
        given = {name: value for name, value in self._bound.items() if value is not None}
        return f"Locator({given})"

    def locator(self, target: str, *, nth: int | None = None) -> Locator:
        """Returns a control inside this control. `nth` counts from 1."""
        if self._bound.get("in") or self._bound.get("nth"):
            raise BadArgumentError("only a locator that has one plain target can be narrowed; "
                                   "take a ref from `get` or `find` instead", "bad_argument",
                                   retry_safe=True)
        return Locator(self._connection,
                       {**self._bound, "in": self._bound["target"], "target": target, "nth": nth})

    def text(self, *, timeout: float | None = None) -> str:
        """Returns the control's whole text."""
        result = self.read(full=True, timeout=timeout)
        if "text" not in result:
            raise PolicyDeniedError("the text of a password is withheld", "policy_denied",
                                    retry_safe=True)
        for note in result.get("notes", []):
            warnings.warn(note, DeskhandWarning, stacklevel=2)
        return result["text"]


class Window(WindowCommands):
    """A window. Each call finds the window again."""

    def __repr__(self) -> str:
        return f"Window({self._bound['window']!r})"

    def locator(self, target: str, *, nth: int | None = None) -> Locator:
        """Returns a control of this window, such as "button:Save". `nth` counts from 1."""
        return Locator(self._connection, {**self._bound, "target": target, "nth": nth})


class Desktop(DesktopCommands):
    """A desktop, and the deskhand process that works on it. Any thread may call it.

    :param private: Start a private desktop (Linux), which ends with all its programs at `close`.
    :param size: The private desktop's screen size, such as "1280x800".
    :param name: Work on the running private desktop of this name.
    :param headless: Refuse the real pointer and keyboard.
    :param env: Variables to set for deskhand and the programs that it launches. None unsets one.
    :param cwd: The folder in which relative paths start.
    """

    def __init__(self, *, private: bool = False, size: str | None = None, name: str | None = None,
                 headless: bool = False, env: Mapping[str, str | None] | None = None,
                 cwd: StrPath | None = None) -> None:
        if name is not None and (private or not name):
            raise BadArgumentError("name must name a running desktop, and excludes private",
                                   "bad_argument", retry_safe=True)
        options = {"private": private, "headless": headless, "size": size, "desktop": name}
        flags = [f"--{key}={value}" for key, value in options.items() if value]
        variables: dict[str, str | None] = {**os.environ, **(env or {})}
        environment = {key: value for key, value in variables.items() if value is not None}
        connection = Connection([find_program(), "serve", "--json", *flags], environment, cwd)
        super().__init__(connection, {})
        self.name: str | None = connection.greeting.get("desktop")
        """The name of the private desktop, for `deskhand desktop watch`."""

    def __enter__(self) -> Desktop:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the deskhand process. A call that is still running gets a moment to finish."""
        self._connection.close()

    def window(self, window: str) -> Window:
        """Returns a window, by its ref, by "pid:N", or by part of its title or program name."""
        return Window(self._connection, {"window": window})

    def open(self, program: StrPath, *args: StrPath, timeout: float | None = None) -> Window:
        """Launches a program, and returns its window. `launch` has further options."""
        if timeout == 0:
            raise BadArgumentError("`open` must wait for a window; use `launch`", "bad_argument",
                                   retry_safe=True)
        return self.window(self.launch(program, *args, timeout=timeout)["window"]["ref"])
