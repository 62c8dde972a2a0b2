"""Answers the messages of AX, with the habits that real programs have."""

from appkit.element import (
    ERROR, ILLEGAL_ARGUMENT, INVALID_ELEMENT, NO_VALUE, UNSUPPORTED, AXError, box, living)
from protocol import record_breach

MOST_ITEMS = 2000


def value_of(element, name):
    if name not in element.attributes:
        raise AXError(UNSUPPORTED)
    if (value := element[name]) is None:
        raise AXError(NO_VALUE)
    return value


def whole(value):
    if not hasattr(value, "__len__") or isinstance(value, (str, dict)):
        return value
    if len(value) > MOST_ITEMS:
        record_breach(f"an array of {len(value)} elements must be read in parts")
    return list(value)


class Answers:
    def __init__(self, element):
        self.element = element

    def attribute_names(self):
        return list(self.element.attributes)

    def attribute(self, name):
        return whole(value_of(self.element, name))

    def attributes(self, names):
        """A missing attribute comes as a boxed error, or as a null."""
        def or_error(name):
            try:
                return self.attribute(name)
            except AXError as error:
                if error.args[0] not in (UNSUPPORTED, NO_VALUE):
                    raise
                return box(ERROR, UNSUPPORTED) if error.args[0] == UNSUPPORTED else None

        return [or_error(name) for name in names]

    def count(self, name):
        return len(value_of(self.element, name))

    def slice(self, name, first, count):
        items = value_of(self.element, name)
        if not 0 <= first < len(items):
            raise AXError(ILLEGAL_ARGUMENT)
        return whole([items[index] for index in range(first, min(first + count, len(items)))])

    def parameterized(self, name, value):
        if name not in self.element.parameterized:
            raise AXError(UNSUPPORTED)
        return self.element.parameterized[name](value)

    def is_settable(self, name):
        return name in self.element.setters

    def set(self, name, value):
        """AX reports success for a write to an attribute that cannot be set."""
        self.element.setters.get(name, lambda _: None)(value)

    def action_names(self):
        return list(self.element.actions)

    def action_description(self, name):
        return name.split("\n")[0].removeprefix("Name:")

    def perform(self, name):
        if isinstance(result := self.element.perform(name), AXError):
            raise result

    def element_at(self, point):
        return self.element.element_at(point)

    def window_id(self):
        if not (window := self.element.window()):
            raise AXError(ILLEGAL_ARGUMENT)
        return window.number


def answer(call, element, point=None, **request):
    if element not in living:
        return {"error": INVALID_ELEMENT}
    try:
        arguments = {"point": point} if point else request
        return {"value": getattr(Answers(living[element]), call)(**arguments)}
    except AXError as error:
        return {"error": error.args[0]}
