"""Compares the backend's hand-written declarations with two independent sources.

Usage: python3 tests/macos/declarations PASCAL_FOLDER TYPESCRIPT_FOLDER

The names that neither source has are listed. That list must equal unconfirmed.txt, so a misspelt
name fails the check.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from ours import Declarations
from pascal import Pascal
from typescript import TypeScript

HERE = Path(__file__).resolve().parent
FRAMEWORKS = {"io_kit": "IOKit", "image_io": "ImageIO", "objc": "Runtime"}

ours = Declarations(HERE.parents[2] / "src")
pascal, typescript = Pascal(Path(sys.argv[1])), TypeScript(Path(sys.argv[2]))
faults: list[str] = []
confirmations: Counter[str] = Counter()


def compare(name: str, source: str, own: object, theirs: object) -> None:
    confirmations[name] += theirs is not None
    if theirs not in (None, own):
        faults.append(f"{name} is {own} here, and {theirs} in {source}")


def compare_framework(name: str, library: str) -> None:
    stem = library.removesuffix("_library")
    framework = FRAMEWORKS.get(stem, stem.title().replace("_", ""))
    if framework not in typescript.frameworks.get(name, {framework}):
        faults.append(f"{name} is in {framework} here, and in {typescript.frameworks[name]}")


for name, function in ours.functions.items():
    rough = [re.sub(r"(int|float)\d+", "number", shape) for shape in function.shapes]
    compare(name, "Free Pascal", function.shapes, pascal.function(name))
    compare(name, "NativeScript", rough, typescript.functions.get(name))
    compare_framework(name, function.library)
for name, library in ours.variables.items():
    confirmations[name] += (name in pascal.variables) + (name in typescript.frameworks)
    compare_framework(name, library)
for name, value in ours.constants.items():
    # The sources differ in whether a mask of 32 bits is signed.
    for source, theirs in (("Free Pascal", pascal.constant(name)),
                           ("NativeScript", typescript.constant(name))):
        compare(name, source, value % 2**32, theirs and theirs % 2**32)
for name, fields in ours.structures.items():
    compare(name, "Free Pascal", fields, pascal.structure(name))
for name in ours.strings:
    confirmations[f'"{name}"'] += name in pascal.strings
for name in ours.classes:
    confirmations[name] += name in typescript.frameworks
for name in ours.selectors:
    confirmations[f"-{name}"] += typescript.has_selector(name)

unconfirmed = sorted(name for name, count in confirmations.items() if count == 0)
known = re.sub(r"#.*", "", (HERE / "unconfirmed.txt").read_text()).split()
faults += [f"neither source has {name}" for name in unconfirmed if name not in known]
faults += [f"unconfirmed.txt no longer needs {name}" for name in known if name not in unconfirmed]
counts = Counter(confirmations.values())
print(f"Of {len(confirmations)} names, both sources have {counts[2]}, and one source has "
      f"{counts[1]}. Neither source has these {counts[0]}:", *unconfirmed)
sys.exit("\n".join(faults) or None)
