"""Reads and drives desktop programs through their accessibility trees.

    with deskhand.Desktop() as desktop:
        desktop.window("Calculator").click("7")
"""

from . import errors, results
from ._assertions import LocatorAssertions, WindowAssertions, expect
from ._connection import Cancellation
from ._desktop import Desktop, Locator, Window
from ._error import CancelledError, DeskhandError, DeskhandWarning
from ._program import find_program

__all__ = ["Cancellation", "CancelledError", "DeskhandError", "DeskhandWarning", "Desktop",
           "Locator", "LocatorAssertions", "Window", "WindowAssertions", "errors", "expect",
           "find_program", "results"]
