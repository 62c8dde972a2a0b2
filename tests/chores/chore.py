"""A chore's folder, which examples/chores/README.md describes."""

import re
from dataclasses import dataclass
from pathlib import Path

CHORES = Path(__file__).resolve().parents[2] / "examples" / "chores"
# Each chore's home folder starts as a copy of this folder.
COMMON_HOME = CHORES / "_home"


@dataclass(frozen=True)
class Chore:
    name: str

    @property
    def folder(self) -> Path:
        return CHORES / self.name

    @property
    def script(self) -> Path:
        return self.folder / "script.txt"

    def _matches(self, pattern: str) -> list[str]:
        return re.findall(pattern, self.script.read_text(encoding="utf-8"), re.MULTILINE)

    def packages(self) -> list[str]:
        return " ".join(self._matches(r"^# Packages: (.*)")).split()

    def secrets(self) -> list[str]:
        return self._matches(r"^# Needs (DESKHAND_SECRET_\w+) in the environment")


def chore_names() -> list[str]:
    return sorted(script.parent.name for script in CHORES.glob("*/script.txt"))
