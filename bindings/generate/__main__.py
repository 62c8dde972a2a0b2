"""Generates the libraries' types and methods: deskhand docs json | python3 bindings/generate"""

import json
import sys
from pathlib import Path

import for_python
import for_typescript

bindings = Path(__file__).resolve().parent.parent
api = json.load(sys.stdin)
for folder, modules in ((bindings / "python/deskhand", for_python.modules(api)),
                        (bindings / "node/src/generated", for_typescript.modules(api))):
    folder.mkdir(exist_ok=True)
    for name, text in modules.items():
        (folder / name).write_text(text, encoding="utf-8")
