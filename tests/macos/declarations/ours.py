"""Reads what the macOS backend declares by hand."""

import re
from dataclasses import dataclass
from pathlib import Path

# A type is compared by how it is passed: as an integer or a float of some width, as a pointer, or
# as a structure.
SHAPES = {
    "void": "void", "bool": "int8", "float": "float32", "double": "float64", "char16_t": "int16",
    "long": "int64", "unsigned long": "int64", "std::size_t": "int64",
    **{f"std::{sign}int{bits}_t": f"int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}


@dataclass
class Function:
    library: str
    # The result comes first, and then the parameters.
    shapes: list[str]


class Declarations:
    def __init__(self, source: Path) -> None:
        headers = "".join(path.read_text() for path in source.glob("os/darwin/frameworks/*.hpp"))
        code = "".join(path.read_text() for path in source.glob("*/darwin/**/*.?pp"))
        self.aliases = dict(re.findall(r"^using (\w+) = (.*);", headers, re.M))
        self.functions = {
            name: Function(library, [self.shape(each) for each in [result, *parameters.split(", ")]
                                     if each])
            for library, result, name, parameters in re.findall(
                r"^IMPORT_(?:PRIVATE_)?FUNCTION\((\w+), ([^,]+), (?:\w+, )?(\w+), \((.*)\)\);",
                headers, re.M)}
        self.variables = {
            name: library
            for library, name in re.findall(r"^IMPORT_VARIABLE\((\w+), \w+, (\w+)\)", headers, re.M)
            + re.findall(r'load_symbol\((\w+), "(\w+)"\)', code)}
        self.constants = {
            name: int(value, 0)
            for name, value in re.findall(r"^inline constexpr \S+ (\w+) = (.*);", headers, re.M)}
        self.structures = {
            name: [(field, self.shape(kind)) for kind, field in re.findall(r"(\w+) (\w+)", body)]
            for name, body in re.findall(r"^struct (\w+) \{(.*?)\};", headers, re.M | re.S)
            if name != "CFCallBacks"}
        literals = re.findall(r'"([^"\n]*)"', re.sub(r"(?m)^\s*//.*", "", code))
        self.strings = {
            word for literal in literals for word in literal.split()
            if re.fullmatch(r"(AX[A-Z]|k?CGSS|public\.|com\.apple\.paste|Prevent)[\w.-]+", word)}
        self.classes = set(re.findall(r'objc_getClass\("(\w+)"\)', code))
        self.selectors = set(re.findall(
            r'"([a-z][\w:]*)"', re.sub(r'of_text\("\w+"\)', "", "".join(
                re.findall(r"send_message[<(][^;{]*", code)))))
        if len(self.functions) != len(re.findall(r"^IMPORT_\w*FUNCTION", headers, re.M)):
            raise ValueError("a function's declaration has a form that this script cannot read")

    def shape(self, kind: str) -> str:
        if "*" in kind:
            return "pointer"
        return self.shape(self.aliases[kind]) if kind in self.aliases else SHAPES.get(kind, kind)
