"""The application of a stand-in program, with its main loop. It has one thread, as AppKit has."""

import os
import sys
import traceback

from appkit.answers import answer
from appkit.element import Element, living, observers
from protocol import (
    COMMAND, CONTROL, OPTION, SHIFT, ask_server, contains, listen, receive, record_breach, send)

KEY_NAMES = {
    36: "Enter", 48: "Tab", 51: "Backspace", 53: "Escape", 117: "Delete", 115: "Home", 119: "End",
    123: "Left", 124: "Right", 125: "Down", 126: "Up",
}
MODIFIERS = {"Ctrl": CONTROL, "Option": OPTION, "Shift": SHIFT, "Cmd": COMMAND}
MODIFIER_CODES = range(54, 63)
LEFT_DOWN, LEFT_UP, RIGHT_DOWN = 1, 2, 3


def decode(value):
    return living.get(value["$element"][1]) if "$element" in value else value


class Application(Element):
    def __init__(self):
        super().__init__(
            "AXApplication", AXFrontmost=self.is_in_front, AXHidden=False,
            AXWindows=lambda: [each for each in self.windows() if each["AXRole"] == "AXWindow"],
            AXFocusedWindow=self.key_window,
            AXFocusedUIElement=lambda: self.key_window() and self.key_window().focus,
            AXFocusedApplication=self, AXMenuBar=lambda: self.menu_bar)
        self.setters["AXFrontmost"] = lambda _: self.activate()
        self.surfaces, self.menus, self.shown = [], [], None
        self.menu_bar = self.pressed = None
        self.reopen = lambda documents: None
        self.listener = listen(os.getpid())

    def windows(self):
        """Returns the windows and sheets on this Space, from front to back."""
        windows = [each for each in self.surfaces if each not in self.menus and each.is_on_space]
        return sorted(windows, key=lambda each: (each.level, each.raised_at), reverse=True)

    def key_window(self):
        return next((each for each in self.windows() if not each["AXMinimized"]), None)

    def is_in_front(self):
        return ask_server("program_for") == os.getpid()

    def activate(self):
        ask_server("activate", pid=os.getpid())

    def element_at(self, point):
        for surface in [*reversed(self.menus), *self.windows(), self.menu_bar]:
            if surface and not surface["AXMinimized"] and contains(surface.rect(), point):
                return surface.element_at(point)
        return self

    def take_key(self, event):
        names = [name for name, flag in MODIFIERS.items() if event["flags"] & flag]
        chord = "+".join([*names, KEY_NAMES.get(event["code"], event["key"].upper())])
        writes = event["code"] not in KEY_NAMES and not event["flags"] & ~SHIFT
        window = self.key_window()
        for receiver in self.menus[-1:] or [window and window.focus, window, self.menu_bar]:
            if receiver and receiver.press_key(chord, event["text"] if writes else ""):
                break

    def take_pointer(self, event):
        element = self.element_at(event["point"])
        window, key = element.window(), self.key_window()
        if window in self.windows() and window is not key and (window.sheet() or key["AXModal"]):
            return
        if "lines_up" in event:
            element.turn_wheel(event["lines_up"])
        elif event["type"] == RIGHT_DOWN:
            element.perform("AXShowMenu")
        elif event["type"] == LEFT_DOWN and event["clicks"] > 0:
            self.pressed = element
            if window in self.windows():
                window.bring_forward()
        elif event["type"] == LEFT_UP and element is self.pressed:
            element.click(event)

    def serve(self, connection, request):
        if request["call"] == "observe":
            connection.setblocking(False)
            observers.append(connection.dup())
        elif request["call"] == "reopen":
            self.activate()
            self.reopen(request["documents"])
        elif request["call"] != "event":
            reply = answer(**request)
            self.show_windows()
            send(connection, reply)
        elif "code" not in (event := request["event"]):
            self.take_pointer(event)
        elif event["down"] and event["code"] not in MODIFIER_CODES:
            self.take_key(event)

    def show_windows(self):
        shown = [surface.description() for surface in self.surfaces]
        if shown != self.shown:
            self.shown = shown
            ask_server("show", pid=os.getpid(), windows=shown)

    def run_until(self, is_over):
        """A menu and a modal dialog run this loop inside the request that has opened them."""
        while not is_over():
            self.show_windows()
            with self.listener.accept()[0] as connection:
                if request := receive(connection, decode):
                    self.serve(connection, request)

    def run(self):
        """A program runs on after its last window has closed."""
        self.activate()
        self.run_until(lambda: False)


def report_crash(*error):
    record_breach("a stand-in program failed: " + "".join(traceback.format_exception(*error)))


sys.excepthook = report_crash
app = Application()
