"""Finds the deskhand program."""

from __future__ import annotations

import os
import shutil
from importlib import metadata

from ._error import DeskhandError


def _installed_with_this_package() -> str | None:
    for distribution in metadata.distributions(name="deskhand"):
        for file in distribution.files or []:
            if file.name in ("deskhand", "deskhand.exe") and os.path.isfile(file.locate()):
                return os.path.normpath(file.locate())
    return None


def find_program() -> str:
    """Returns DESKHAND_PROGRAM, or else the wheel's own program, or else the program on PATH."""
    program = (os.environ.get("DESKHAND_PROGRAM") or _installed_with_this_package()
               or shutil.which("deskhand"))
    if program is None:
        raise DeskhandError("the deskhand program was not found; install the wheel for this "
                            "platform, or set DESKHAND_PROGRAM", "not_found", retry_safe=True)
    return program
