"""What every package says about the release, and the built programs that go into the packages."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
AUTHOR = "The deskhand authors"
SUMMARY = "Read and drive desktop programs through their accessibility trees"


@dataclass(frozen=True)
class Platform:
    system: str
    """linux, windows or macos"""
    processor: str
    """x64 or arm64"""
    program: Path

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def node_system(self) -> str:
        return {"windows": "win32", "macos": "darwin"}.get(self.system, self.system)


@dataclass(frozen=True)
class Release:
    version: str
    repository: str
    """OWNER/NAME on GitHub"""
    platforms: list[Platform]
    licences: list[Path]
    out: Path

    @property
    def homepage(self) -> str:
        return f"https://github.com/{self.repository}"

    @property
    def mcp_name(self) -> str:
        return f"io.github.{self.repository}"

    def download(self, pattern: str) -> tuple[str, str]:
        """Returns the URL and the SHA-256 of a package that has already been made."""
        file = next(self.out.glob(pattern), None)
        if file is None:
            raise SystemExit(f"The manifests need {self.out / pattern}. Package its system first.")
        return (f"{self.homepage}/releases/download/v{self.version}/{file.name}",
                hashlib.sha256(file.read_bytes()).hexdigest())

    def readme(self, guide: str) -> str:
        """Returns the text that a package index shows."""
        return (f"# deskhand\n\n{SUMMARY}, from a command line, an MCP server or a library.\n\n"
                f"- [What deskhand does, and where it has been tested]({self.homepage}#readme)\n"
                f"- [This library]({self.homepage}/blob/v{self.version}/docs/guides/{guide})\n")


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
