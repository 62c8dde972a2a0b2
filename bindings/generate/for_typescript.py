"""Writes the generated modules of the Node library."""

import json

from api import (HEADER, Json, Method, answers_yes_or_no, classes_of, error_class,
                 library_commands, pascal_case, type_name, words_of)

PLAIN_TYPES = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean",
               "object": "Record<string, unknown>"}
PREAMBLE = f"// {HEADER}\n"


def type_of(schema: Json) -> str:
    if "$ref" in schema:
        return type_name(schema)
    if "anyOf" in schema:
        return " | ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if schema["type"] == "array":
        return type_of(schema["items"]) + "[]"
    return PLAIN_TYPES[schema["type"]]


def parameter_type(parameter: Json) -> str:
    """A list of texts may also be one text."""
    written = type_of(parameter["schema"])
    return "string | string[]" if written == "string[]" else written


def comment(text: str, margin: str = "  ") -> str:
    return f"{margin}/** {text.replace('*/', '* /')} */\n" if text else ""


def options_name(command: Json) -> str:
    return pascal_case(words_of(command["name"])) + "Options"


def results_module(api: Json) -> str:
    text = PREAMBLE
    for name, schema in api["$defs"].items():
        text += f"\n{comment(schema['description'], '')}export interface {name} {{\n"
        for key, member in schema["properties"].items():
            mark = "" if key in schema["required"] else "?"
            text += f"{comment(member.get('description', ''))}  {key}{mark}: {type_of(member)};\n"
        text += "}\n"
    return text


def errors_module(api: Json) -> str:
    text = PREAMBLE + 'import { DeskhandError } from "../error.js";\n'
    for error in api["errors"]:
        text += (f"\n{comment(error['description'], '')}"
                 f"export class {error_class(error)} extends DeskhandError {{}}\n")
    pairs = "".join(f"  {error['code']}: {error_class(error)},\n" for error in api["errors"])
    return (text + "\nexport const errorClasses: Record<string, typeof DeskhandError> = "
            f"{{\n{pairs}}};\n")


def options_interface(command: Json) -> str:
    members = "".join(
        f"{comment(each['description'])}  {each['name']}?: {parameter_type(each)};\n"
        for each in Method(command, [], []).parameters if not each["required"])
    return f"\nexport interface {options_name(command)} extends CallOptions {{\n{members}}}\n"


def method_text(method: Method) -> str:
    """Each optional positional parameter adds an overload, so the options can follow any."""
    name = method.words[0] + pascal_case(method.words[1:])
    positional = [each for each in method.parameters if each["positional"]]
    result = f"Promise<results.{type_name(method.command['result'])}>"
    then = ""
    if answers_yes_or_no(method):
        result = "Promise<boolean>"
        then = ".then((answer) => (answer as results.StateAnswer).value)"
    text = "\n"
    for count in range(sum(each["required"] for each in positional), len(positional) + 1):
        given = positional[:count]
        options = options_name(method.command)
        if taken := method.bound + [each["name"] for each in given if not each["required"]]:
            options = f"Omit<{options}, {' | '.join(map(json.dumps, taken))}>"
        # `new` is a reserved word.
        leading = "".join(f"{each['name'].replace('new', 'replacement')}: {parameter_type(each)}, "
                          for each in given)
        text += f"{comment(method.description)}  {name}({leading}options?: {options}): {result};\n"
    names = json.dumps([each["name"] for each in positional])
    return (text + f"  {name}(...values: unknown[]): Promise<unknown> {{\n"
            f"    return this.invoke({json.dumps(method.command['name'])}, {names}, values)"
            f"{then};\n  }}\n")


def commands_module(api: Json) -> str:
    text = (PREAMBLE + 'import { Caller, type CallOptions } from "../caller.js";\n'
            'import type * as results from "./results.js";\n'
            + "".join(map(options_interface, library_commands(api))))
    for name, methods in classes_of(api).items():
        text += f"\nexport class {name} extends Caller {{{''.join(map(method_text, methods))}}}\n"
    return text


def modules(api: Json) -> dict[str, str]:
    return {"results.ts": results_module(api), "errors.ts": errors_module(api),
            "commands.ts": commands_module(api)}
