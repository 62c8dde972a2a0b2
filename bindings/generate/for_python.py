"""Writes the generated modules of the Python library."""

import keyword
import textwrap

from api import HEADER, Json, Method, answers_yes_or_no, classes_of, error_class, type_name

PLAIN_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool",
               "object": "dict[str, Any]"}
PATH_PARAMETERS = {"args", "cwd", "file", "files", "image", "log", "out", "out_dir", "paths",
                   "profile", "program"}
PREAMBLE = f'"""{HEADER}"""\n\nfrom __future__ import annotations\n\n'


def identifier(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def type_of(schema: Json, array: str = "list", string: str = "str") -> str:
    if "$ref" in schema:
        return type_name(schema)
    if "anyOf" in schema:
        return f"Union[{', '.join(type_of(choice) for choice in schema['anyOf'])}]"
    if "enum" in schema:
        return f"Literal[{', '.join(map(repr, schema['enum']))}]"
    if schema["type"] == "array":
        return f"{array}[{type_of(schema['items'], array, string)}]"
    return string if schema["type"] == "string" else PLAIN_TYPES[schema["type"]]


def docstring(paragraphs: list[str], depth: int) -> str:
    margin = " " * depth
    lines = [textwrap.fill(text, 96, initial_indent=margin, subsequent_indent=margin)
             for text in paragraphs]
    body = "\n".join(lines).replace("\\", "\\\\").replace('"""', "'''")
    return f'{margin}"""\n{body}\n{margin}"""\n'


def results_module(api: Json) -> str:
    text = PREAMBLE + "from typing import Any, TypedDict, Union\n"
    for name, schema in api["$defs"].items():
        members: dict[bool, str] = {True: "", False: ""}
        for key, member in schema["properties"].items():
            help_text = docstring([member["description"]], 4) if "description" in member else ""
            members[key in schema["required"]] += f"    {key}: {type_of(member)}\n{help_text}"
        required = members[True] or "    pass\n"
        text += (f"\n\nclass _{name}(TypedDict):\n{required}\n\n"
                 f"class {name}(_{name}, total=False):\n"
                 f"{docstring([schema['description']], 4)}{members[False]}")
    return text


def errors_module(api: Json) -> str:
    text = PREAMBLE + "from ._error import DeskhandError\n"
    for error in api["errors"]:
        text += (f"\n\nclass {error_class(error)}(DeskhandError):\n"
                 + docstring([error["description"]], 4))
    pairs = "".join(f"    {error['code']!r}: {error_class(error)},\n" for error in api["errors"])
    return (text + f"\n\nERROR_CLASSES: dict[str, type[DeskhandError]] = {{\n{pairs}}}\n\n"
            f"__all__ = {[error_class(error) for error in api['errors']]!r}\n")


def signature_of(method: Method) -> list[str]:
    """A positional list of texts becomes `*args`. Options can be given only by name."""
    positional, named = ["self"], []
    for parameter in method.parameters:
        name, schema = identifier(parameter["name"]), parameter["schema"]
        string = "StrPath" if name in PATH_PARAMETERS else "str"
        annotated = f"{name}: {type_of(schema, 'Sequence', string)}"
        if not parameter["positional"]:
            named.append(f"{annotated} | None = None")
        elif schema.get("items") == {"type": "string"}:
            positional.append(f"*{name}: {string}")
        else:
            positional.append(annotated if parameter["required"] else f"{annotated} | None = None")
    separator = [] if positional[-1].startswith("*") else ["*"]
    return positional + separator + named + ["cancellation: Cancellation | None = None"]


def method_text(method: Method) -> str:
    signature = "".join(f"        {each},\n" for each in signature_of(method))
    names = [(each["name"], identifier(each["name"])) for each in method.parameters]
    helps = [f":param {identifier(each['name'])}: {each['description']}"
             for each in method.parameters]
    values = "".join(f"            {key!r}: {name},\n" for key, name in names)
    result = "results." + type_name(method.command["result"])
    member = ""
    if answers_yes_or_no(method):
        result, member = "bool", "['value']"
    return (f"\n    def {identifier('_'.join(method.words))}(\n{signature}    ) -> {result}:\n"
            + docstring([method.description, "", *helps], 8)
            + f"        return cast({result}, self._call({method.command['name']!r}, {{\n"
            + f"{values}        }}, cancellation){member})\n")


def commands_module(api: Json) -> str:
    text = (PREAMBLE + "from typing import Any, Literal, Sequence, cast\n\n"
            "from . import results\nfrom ._connection import Caller, Cancellation, StrPath\n")
    for name, methods in classes_of(api).items():
        text += f"\n\nclass {name}(Caller):" + "".join(map(method_text, methods))
    return text


def modules(api: Json) -> dict[str, str]:
    return {"results.py": results_module(api), "errors.py": errors_module(api),
            "_commands.py": commands_module(api)}
