"""One run of one chore, on a new private desktop and with a new home folder."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from chore import COMMON_HOME, Chore
from site_server import serving

# These limits only catch a hang.
LINE_SECONDS = 60
JUDGE_SECONDS = 30
COMMAND_SECONDS = 900


class Failure(Exception):
    """The chore was not done, or could not be set up."""


@dataclass(frozen=True)
class Cost:
    commands: int
    output_bytes: int
    real_input: int
    seconds: float


class Attempt:
    def __init__(self, chore: Chore, program: Path, folder: Path) -> None:
        self.chore = chore
        self.program = str(program)
        self.home = folder / "home"
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("DESKHAND_", "XDG_", "LANG", "LC_"))}
        self.environment.update(
            HOME=str(self.home), LC_ALL="C.UTF-8", SHELL="/bin/bash", PYTHONDONTWRITEBYTECODE="1",
            DESKHAND_STATE=str(folder / "state"), DESKHAND_DESKTOP="chore")
        self.environment.update({name: secrets.token_urlsafe(16) for name in chore.secrets()})

    def run(self) -> Cost:
        self.prepare_home()
        if self.python("judge.py").returncode == 0:
            raise Failure("the judge is content before the work has begun")
        self.require(self.deskhand("desktop", "start", "--size", "1600x1000", "--deadline", "120"))
        try:
            with serving(self.chore.folder / "site", self.home / "posted") as site:
                cost = self.replay(site)
                self.await_judge()
            return cost
        except Failure as failure:
            raise Failure(f"{failure}\n{self.deskhand('snapshot').stdout}") from None
        finally:
            self.deskhand("desktop", "stop", "chore")

    def prepare_home(self) -> None:
        shutil.copytree(COMMON_HOME, self.home)
        if (self.chore.folder / "home").is_dir():
            shutil.copytree(self.chore.folder / "home", self.home, dirs_exist_ok=True)
        if (self.chore.folder / "prepare.py").exists():
            self.require(self.python("prepare.py"))

    def replay(self, site: str) -> Cost:
        # Chromium refuses to run as root with its sandbox.
        sandbox = "--no-sandbox" if os.geteuid() == 0 else "--enable-sandbox"
        result = self.deskhand(
            "replay", str(self.chore.script), "--json", "--quiet", "--timeout", str(LINE_SECONDS),
            "--set", f"HOME={self.home}", "--set", f"SITE={site}", "--set", f"SANDBOX={sandbox}")
        self.require(result)
        report = json.loads(result.stdout)
        return Cost(report["steps"], report["output_bytes"], report["real_input_steps"],
                    report["seconds"])

    def await_judge(self) -> None:
        """A program may write its file a moment after the script's last line."""
        end = time.monotonic() + JUDGE_SECONDS
        while (verdict := self.python("judge.py")).returncode != 0:
            if time.monotonic() > end:
                raise Failure(f"the script passed, and the judge says:\n{verdict.stderr}")
            time.sleep(0.2)

    def deskhand(self, *words: str) -> subprocess.CompletedProcess[str]:
        return self.execute(self.program, *words)

    def python(self, name: str) -> subprocess.CompletedProcess[str]:
        return self.execute(sys.executable, "-E", str(self.chore.folder / name))

    def execute(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.home, env=self.environment, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True,
                              timeout=COMMAND_SECONDS, check=False)

    @staticmethod
    def require(result: subprocess.CompletedProcess[str]) -> None:
        if result.returncode != 0:
            raise Failure(result.stdout + result.stderr)
