"""An element of a stand-in program: its attributes, its actions and its place."""

import itertools
import os

from protocol import contains, send

FAILURE, ILLEGAL_ARGUMENT, INVALID_ELEMENT = -25200, -25201, -25202
UNSUPPORTED, NO_VALUE = -25205, -25212
POINT, SIZE, RANGE, ERROR = 1, 2, 4, 5

living = {}
observers = []
ids = itertools.count()


class AXError(Exception):
    pass


def box(kind, first, second=0):
    return {"$box": [kind, first, second]}


def unboxed(value, kind):
    if not isinstance(value, dict) or value.get("$box", [0])[0] != kind:
        raise AXError(ILLEGAL_ARGUMENT)
    return value["$box"][1:]


class Element:
    """An attribute is a value, or a function that gives the value."""

    colour = None
    takes_focus = False

    def __init__(self, role, size=(0, 0), children=(), at=(0, 0), **attributes):
        self.id = next(ids)
        living[self.id] = self
        self.at, self.size, self.parent, self.children = at, size, None, []
        self.setters, self.actions, self.parameterized = {}, {}, {}
        self.attributes = {
            "AXRole": role,
            "AXIdentifier": f"_NS:{self.id}",
            "AXPosition": lambda: box(POINT, *self.rect()[:2]),
            "AXSize": lambda: box(SIZE, *self.size),
            "AXParent": lambda: self.parent,
            "AXChildren": lambda: self.children,
            "AXTopLevelUIElement": self.window,
            "AXFocused": lambda: bool(self.window()) and self.window().focused_element() is self,
            **attributes,
        }
        if self.takes_focus:
            self.setters["AXFocused"] = lambda _: self.window().move_focus(self)
        self.add(*children)

    def encoded(self):
        return {"$element": [os.getpid(), self.id]}

    def __getitem__(self, name):
        value = self.attributes.get(name)
        return value() if callable(value) else value

    def __setitem__(self, name, value):
        self.attributes[name] = value
        self.notify("AXValueChanged")

    def notify(self, name):
        for observer in observers:
            send(observer, {"name": name, "element": self})

    def add(self, *children):
        for child in children:
            child.parent = self
            self.children.append(child)
            child.notify("AXCreated")

    def detach(self):
        """The element stays valid outside its window, as the page of another tab does."""
        self.parent.children.remove(self)
        self.parent.notify("AXLayoutChanged")
        self.parent = None

    def destroy(self):
        for child in list(self.children):
            child.destroy()
        if self.parent:
            self.detach()
        del living[self.id]

    def window(self):
        return self.parent and self.parent.window()

    def rect(self):
        x, y = self.parent.rect()[:2] if self.parent else (0, 0)
        return [x + self.at[0], y + self.at[1], *self.size]

    def shown_children(self):
        return self.children

    def element_at(self, point):
        for child in reversed(self.shown_children()):
            if contains(child.rect(), point):
                return child.element_at(point)
        return self

    def paint(self):
        own = [(self.rect(), self.colour)] if self.colour else []
        return own + [area for child in self.shown_children() for area in child.paint()]

    def perform(self, action):
        """AX reports success for an action that is not listed, and for a disabled element."""
        if action in self.actions and self["AXEnabled"] is not False:
            return self.actions[action]()

    def click(self, event):
        if self.takes_focus:
            self.window().move_focus(self)
        elif "AXPress" in self.actions:
            self.perform("AXPress")
        elif self.parent:
            self.parent.click(event)

    def turn_wheel(self, lines_up):
        if self.parent:
            self.parent.turn_wheel(lines_up)

    def press_key(self, chord, text):
        """Returns whether the element has used the key."""
        return False

    def focus_changed(self, has_focus):
        self.notify("AXFocusedUIElementChanged")
