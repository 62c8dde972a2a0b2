"""The base of all errors. `errors` has a generated subclass for each error code."""

from __future__ import annotations

from typing import Any


class DeskhandError(Exception):
    """A command failed. The message is what the command line would have printed."""

    def __init__(self, message: str, code: str = "failed", hint: str = "",
                 retry_safe: bool = False, result: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.hint = hint
        self.retry_safe = retry_safe
        """False if something may have reached the program."""
        self.result = result or {}
        """The whole JSON of the reply, with any `candidates`, or the `results` of a batch."""


class CancelledError(DeskhandError):
    """The call was cancelled. `retry_safe` says whether it had sent anything."""


class DeskhandWarning(UserWarning):
    """A call succeeded, but its result is in doubt."""
