"""Reads Free Pascal's translation of Apple's headers. It has exact types, numbers and strings."""

import re
from pathlib import Path

# The units define some of these types twice, and these are the definitions for 64 bits.
SHAPES = {
    "boolean": "int8", "cbool": "int8", "signedlong": "int64", "unsignedlong": "int64",
    "cgfloat": "float64", "float32": "float32", "float64": "float64", "pointer": "pointer",
    "univptr": "pointer", "pchar": "pointer",
    **{f"{sign}int{bits}": f"int{bits}" for sign in "su" for bits in (8, 16, 32, 64)},
}


class Pascal:
    def __init__(self, folder: Path) -> None:
        text = "".join(path.read_text("latin-1") for path in folder.glob("*.pas"))
        self.strings = set(re.findall(r"CFSTRP\('([^']*)'\)", text))
        text = re.sub(r"\{[^}]*\}|\(\*.*?\*\)|//[^\n]*", "", text, flags=re.S)
        self.definitions = {
            name.lower(): value.strip()
            for name, value in re.findall(r"^\s*(?:type )?(\w+)\s*=\s*([^;]*)", text, re.M)}
        self.records = dict(re.findall(r"(\w+)\s*=\s*record(.*?)end;", text, re.S))
        self.variables = set(re.findall(r"var (\w+): [^;]*; external", text))
        self.routines = {
            name: (parameters, result) for name, parameters, result in re.findall(
                r"^(?:function|procedure) (\w+)\s*(?:\((.*?)\))?\s*(?::\s*(\w+))?; external",
                text, re.M)}

    def shape(self, kind: str) -> str:
        if kind.lower() in SHAPES:
            return SHAPES[kind.lower()]
        definition = self.definitions.get(kind.lower(), "record")
        if definition.startswith(("^", "procedure", "function")):
            return "pointer"
        if definition.startswith("("):
            return "int32"
        return kind if definition.startswith("record") else self.shape(definition)

    def function(self, name: str) -> list[str] | None:
        if name not in self.routines:
            return None
        parameters, result = self.routines[name]
        return [self.shape(result) if result else "void"] + [
            "pointer" if re.match(r"\s*(var|const) ", each) else self.shape(each.split()[-1])
            for each in parameters.split(";") if each.strip()]

    def constant(self, name: str) -> int | None:
        """Evaluates a number, a name, or a shift of those."""
        if re.fullmatch(r"-?\d+|\$\w+", name):
            return int(name[1:], 16) if name.startswith("$") else int(name)
        if name.lower() not in self.definitions:
            return None
        terms = self.definitions[name.lower()].strip("()").split(" shl ")
        value, *shifts = map(self.constant, terms)
        return None if value is None or None in shifts else value << sum(filter(None, shifts))

    def structure(self, name: str) -> list[tuple[str, str]] | None:
        fields = re.findall(r"(\w+):\s*(\w+);", self.records.get(name, ""))
        return [(field, self.shape(kind)) for field, kind in fields] or None
