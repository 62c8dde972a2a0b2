"""A private desktop with deskhand and one scene (tests/fixtures/scene/README.md) on it."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

Reply = dict[str, Any]
# The fields of one line of a scene's script.
Line = list[str]

SCENES = Path(__file__).resolve().parent.parent / "fixtures" / "scene"
TOOLKITS = {
    "gtk3": ["gtk.py", "--version", "3"],
    "gtk4": ["gtk.py", "--version", "4"],
    "qt5": ["qt.py", "--version", "5"],
    "qt6": ["qt.py", "--version", "6"],
    "chromium": ["page.py", "--browser", "chromium"],
}
HANG_SECONDS = 30
START_SECONDS = 120


class Hang(Exception):
    """deskhand or the scene's program has stopped answering."""


class BrokenReply(Exception):
    """deskhand crashed, or its reply is of no use."""


class Desktop:
    def __init__(self, program: Path, folder: Path, toolkit: str) -> None:
        self.program = program
        self.folder = folder
        self.toolkit = toolkit
        self.window = ""
        # All that was sent to deskhand and to the scene, and all that came back.
        self.transcript: list[str] = []
        self.log = folder / "log"
        self.bytes_read = 0
        self.unread: list[str] = []
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith("DESKHAND_")}
        self.environment.update(
            DESKHAND_STATE=str(folder / "state"), DESKHAND_DESKTOP="soak", LC_ALL="C.UTF-8",
            XDG_CONFIG_HOME=str(folder), XDG_DATA_HOME=str(folder), XDG_CACHE_HOME=str(folder),
            PYTHONDONTWRITEBYTECODE="1",
            # Without a graphics card, GTK 4's usual renderer would take most of the processor.
            GSK_RENDERER="cairo")

    def start(self) -> None:
        self.log.touch()
        script, *options = TOOLKITS[self.toolkit]
        self.require("desktop", "start", "--size", "1024x768", "--deadline", str(START_SECONDS),
                     limit=START_SECONDS)
        launched = self.require(
            "launch", "--timeout", str(START_SECONDS), "--", "/usr/bin/python3",
            str(SCENES / script), str(self.log), *options, limit=START_SECONDS)
        self.window = launched["window"]["ref"]
        self.play([], limit=START_SECONDS)

    def stop(self) -> None:
        self.run("desktop", "stop", "soak", limit=START_SECONDS)

    def run(self, *words: str, limit: int = HANG_SECONDS) -> Reply:
        """Runs deskhand, and returns its reply or its error."""
        self.transcript.append("$ deskhand " + " ".join(words))
        try:
            done = subprocess.run([str(self.program), "--json", *words], env=self.environment,
                                  stdin=subprocess.DEVNULL, capture_output=True, timeout=limit)
        except subprocess.TimeoutExpired:
            raise Hang(f"{words[0]} did not end in {limit} s") from None
        try:
            reply: Reply = json.loads(done.stdout)
        except ValueError:
            raise BrokenReply(f"{words[0]} ended with {done.returncode}: {done.stderr!r}") from None
        self.transcript.append(describe(reply))
        if reply.get("code") == "internal":
            raise BrokenReply(f"{words[0]} had an internal error")
        return reply

    def require(self, *words: str, limit: int = HANG_SECONDS) -> Reply:
        """Runs a command that must succeed."""
        reply = self.run(*words, limit=limit)
        if "code" in reply:
            raise BrokenReply(f"{words[0]} failed: {describe(reply)}")
        return reply

    def play(self, lines: list[Line], limit: int = HANG_SECONDS) -> None:
        """Runs the lines in one turn of the scene's main loop, and waits until the result shows."""
        self.transcript += ["scene< " + " ".join(line) for line in lines]
        self.send([*lines, ["sync", "all"]], "synced all", limit)
        self.unread.remove("synced all")

    def ask(self, kind: str, texts: list[str]) -> list[str]:
        """Returns what the texts expand to. All that the scene logged earlier is then read too."""
        self.send([["log", "|".join([kind, *texts])]], kind + "|", HANG_SECONDS)
        return self.take(kind)[0]

    def send(self, lines: list[Line], answer: str, limit: int) -> None:
        with open(f"{self.log}.script", "a", encoding="utf-8") as script:
            script.write("".join("\t".join(line) + "\n" for line in lines))
        if not self.await_line(answer, limit):
            raise Hang(f"the scene's program did not answer in {limit} s")

    def await_line(self, start: str, seconds: float) -> bool:
        """Returns whether an unread line of the log has that start, or gets it in time."""
        deadline = time.monotonic() + seconds
        while not any(line.startswith(start) for line in self.unread):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.01)
            if self.log.stat().st_size > self.bytes_read:
                self.read_log()
        return True

    def read_log(self) -> None:
        with self.log.open("rb") as file:
            file.seek(self.bytes_read)
            lines = file.read().split(b"\n")[:-1]
        for raw in lines:
            self.bytes_read += len(raw) + 1
            line = raw.decode()
            if line.startswith("error "):
                raise RuntimeError(f"the soak's script is wrong: {line}")
            self.unread.append(line)
            if not line.startswith("synced "):
                self.transcript.append("scene> " + line)

    def take(self, kind: str) -> list[list[str]]:
        """Removes the unread lines of the form KIND|FIELD|..., and returns their fields."""
        taken = [line.split("|")[1:] for line in self.unread if line.startswith(kind + "|")]
        self.unread = [line for line in self.unread if not line.startswith(kind + "|")]
        return taken


def describe(reply: Reply) -> str:
    if "elements" in reply and "effect" not in reply:
        return "  ".join(f"@{each['ref']} {each['role']} {each.get('name', '')!r}"
                         for each in reply["elements"])
    return json.dumps(reply, ensure_ascii=False)
