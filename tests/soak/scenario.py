"""What the hostile scenes share.

A scene logs these lines, and the oracle knows nothing else about it:

    shown|RECORD|...           the records that a person can see now
    hit|CONTROL|RECORD[|TEXT]  a handler ran, while its control belonged to this record
    due|soon, due|late         the handler's result comes from a timer
    did|EFFECT                 the handler's result is there
    committed|TEXT             a field that commits on leaving has handed over its text
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import product
from random import Random

from desktop import Line, Reply


@dataclass(frozen=True)
class Target:
    """What a ref meant when it was printed."""

    command: str
    control: str
    record: str


class WrongView(Exception):
    """A snapshot does not show the scene."""


def add(parent: str, kind: str, name: str, text: str = "", *properties: str) -> Line:
    return ["add", parent, kind, name, text, *properties]


def chain(*commands: Line) -> Line:
    return [field for command in commands if command for field in (";", *command)][1:]


def log(*fields: str) -> Line:
    return ["log", "|".join(fields)]


def set_text(name: str, text: str) -> Line:
    return ["set", name, "text", text]


def on_click(name: str, control: str, record: str, *commands: Line) -> Line:
    return ["on", name, "click", *chain(log("hit", control, record), *commands)]


def on_fill(name: str, control: str, record: str) -> Line:
    return ["on", name, "change",
            *chain(log("hit", control, record, f"{{{name}}}"), log("did", "changed"))]


def delayed(due: str, delay: int, *commands: Line) -> Line:
    return chain(log("due", due), ["after", str(delay), *chain(*commands)])


def record_names(random: Random) -> list[str]:
    """Returns names of one family. No name is a part of another name."""
    names = random.choice([
        [f"{first} {last}" for first, last in product(
            ["Alice", "Bob", "Carol", "Dmitri", "Eve", "Farid", "Grace", "Hana", "Iñigo", "Jun"],
            ["Adams", "Brandt", "Chen", "Diaz", "Evans", "Fujita", "Gupta", "Horváth"])],
        [f"{stem}-{stage}.{ending}" for stem, stage, ending in product(
            ["budget", "minutes", "backup", "photos", "thesis"], ["draft", "final", "old", "new"],
            ["zip", "pdf", "iso", "odt"])],
        [f"Invoice {number}" for number in range(1040, 1120)],
    ])
    return random.sample(names, len(names))


def refs_of(elements: list[Reply], control: str) -> list[str]:
    """Returns the refs of the buttons, check boxes and fields whose names start with `control`."""
    return [each["ref"] for each in elements
            if each["role"] in ("Button", "CheckBox", "Edit")
            and each.get("name", "").startswith(control)]


def only_ref(elements: list[Reply], control: str) -> str:
    refs = refs_of(elements, control)
    if len(refs) != 1:
        raise WrongView(f"the scene shows one {control!r}, and the view has {len(refs)}")
    return refs[0]


def pair_up(elements: list[Reply], refs: list[str], records: list[str]) -> dict[str, str]:
    """Reads a view as an agent does: the Nth control belongs to the Nth record that it names."""
    text = "\n".join(f"{each.get('name')} {each.get('value')}" for each in elements)
    named = sorted((record for record in records if record in text), key=text.index)
    if not len(refs) == len(named) == len(records):
        raise WrongView(f"the scene shows {len(records)} records, and the view has {len(named)} "
                        f"records with {len(refs)} controls")
    return dict(zip(refs, named))


class Scenario(ABC):
    """A scene, and the ways in which it changes."""

    # The variant that the seed chose, for the report.
    title = ""
    # After `fill`, the log must have a `committed` line.
    commits_on_leaving = False

    def __init__(self, random: Random, toolkit: str) -> None:
        self.random = random
        self.toolkit = toolkit

    @abstractmethod
    def build(self) -> list[Line]:
        """Returns the script that builds the scene."""

    @abstractmethod
    def change(self, shown: list[str]) -> list[Line]:
        """Returns a random change, to be made between two commands."""

    @abstractmethod
    def records(self) -> list[str]:
        """Returns texts that expand to the records that are shown."""

    @abstractmethod
    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        """Returns the meaning of a snapshot's refs."""

    def dialog_title(self, shown: list[str]) -> str | None:
        """Names the window to look at, if it is not the main window."""
        return None

    def may_try(self, target: Target, shown: list[str]) -> bool:
        return True

    def moving_parts(self, parent: str, kinds: list[str]) -> list[Line]:
        """Adds things that move by themselves, whatever an action does."""
        parts = {
            "clock": ("label", "14:05:{clock}", 10, 1, 1000),
            "countdown": ("label", "{countdown} seconds left", 600, -1, 1000),
            "counter": ("label", "Received {counter} kB", 980, 7, 300),
            "progress": ("progress", "{progress}", 0, 1, 400),
        }
        lines = []
        for name in kinds:
            kind, text, start, step, period = parts[name]
            lines += [["let", name, str(start)], add(parent, kind, name + "_view", text),
                      ["every", name, str(period),
                       *chain(["count", name, str(step)], set_text(name + "_view", text))]]
        self.title += "".join(", " + name for name in kinds)
        return lines

    def some_moving_parts(self) -> list[Line]:
        kinds = ["clock", "countdown", "counter", "progress"]
        return self.moving_parts("window", self.random.sample(kinds, self.random.choice([0, 0, 1])))
