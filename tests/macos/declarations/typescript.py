"""Reads NativeScript's types for macOS. They are recent, and tell no widths and no strings."""

import os
import re
from pathlib import Path


def rough_shape(kind: str) -> str:
    if kind in ("number", "boolean") or kind.startswith("interop.Enum"):
        return "number"
    return kind if re.fullmatch(r"void|C[FG][A-Z]\w+", kind) else "pointer"


class TypeScript:
    def __init__(self, folder: Path) -> None:
        self.frameworks: dict[str, set[str]] = {}
        self.functions: dict[str, list[str]] = {}
        self.enums: list[tuple[str, str, int]] = []
        self.members: set[str] = set()
        for path in folder.glob("*.d.ts"):
            self.read(path.name.removesuffix(".d.ts"), path.read_text())

    def read(self, framework: str, text: str) -> None:
        for name in re.findall(r"^declare (?:function|const|class) (\w+)", text, re.M):
            self.frameworks.setdefault(name, set()).add(framework)
        for name, parameters, result in re.findall(
                r"^declare function (\w+)\((.*)\): (.*);", text, re.M):
            parameters = re.sub(r"\([^()]*\) => [^,]*", "callback", parameters)
            kinds = [each.split(": ")[1] for each in parameters.split(", ") if ": " in each]
            self.functions[name] = [rough_shape(kind) for kind in [result, *kinds]]
        for enum, body in re.findall(r"^declare const (\w+): \{(.*?)\};", text, re.M | re.S):
            self.enums += [
                (enum, member, int(value)) for member, value in re.findall(r"(\w+): (-?\d+)", body)]
        self.members.update(re.findall(r"^  (?:static |readonly |set )*(\w+)[(:<]", text, re.M))

    def constant(self, name: str) -> int | None:
        """A member of an enum has lost the words that it shares with the other members."""
        for enum, member, value in sorted(
                (each for each in self.enums if name.endswith(each[1])), key=lambda e: -len(e[1])):
            lost = name.removeprefix("k").removesuffix(member)
            if len(os.path.commonprefix([lost, enum])) >= max(2, min(len(lost), len(enum) - 1)):
                return value
        return None

    def has_selector(self, selector: str) -> bool:
        """A method's name joins the words of its selector, and a setter is a property."""
        words = re.sub(r"^set(\w+):$", r"\1", selector).split(":")
        name = "".join(word[:1].upper() + word[1:] for word in words)
        return name[0].lower() + name[1:] in self.members
