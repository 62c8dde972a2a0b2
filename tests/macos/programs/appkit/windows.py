"""Windows, modal dialogs and sheets."""

import os
import time

from appkit.application import app
from appkit.controls import button
from appkit.element import POINT, SIZE, Element, unboxed
from protocol import DISPLAY, MENU_BAR_HEIGHT

MODAL_LEVEL = 8


class Surface(Element):
    """An element that the window server knows as a window. Its place is on the screen."""

    colour = "ececec"
    level = 0
    is_on_space = True
    # A window that is neither here nor on another Space is hidden.
    is_away = False
    raised_at = 0

    @property
    def number(self):
        return (os.getpid() % 100_000) * 10_000 + self.id % 10_000

    def window(self):
        return self

    def rect(self):
        return [*self.at, *self.size]

    def focused_element(self):
        return None

    def description(self):
        return {
            "number": self.number, "title": self["AXTitle"] or "", "rect": self.rect(),
            "level": self.level, "raised_at": self.raised_at, "paint": self.paint(),
            "on_screen": self.is_on_space and not self["AXMinimized"], "is_away": self.is_away,
        }


class Window(Surface):
    """`keys` maps a chord to the button that the chord presses."""

    def __init__(self, title, size, children, at=(120, 90), **attributes):
        close = button("", lambda: self.ask_to_close(), AXSubrole="AXCloseButton")
        close.at, close.size = (7, 6), (14, 16)
        super().__init__("AXWindow", size, [*children, close], at, **{
            "AXTitle": title, "AXSubrole": "AXStandardWindow", "AXMinimized": False,
            "AXModal": False, "AXMain": lambda: app.key_window() in (self, self.sheet()),
            "AXCloseButton": close, "AXDefaultButton": lambda: self.keys.get("Enter"),
            "AXCancelButton": lambda: self.keys.get("Escape"), **attributes})
        self.keys, self.focus, self.ask_to_close = {}, None, self.close
        self.actions["AXRaise"] = self.bring_forward
        self.setters.update(
            AXMain=lambda _: self.bring_forward(), AXPosition=self.move, AXSize=self.resize,
            AXMinimized=lambda flag: self.__setitem__("AXMinimized", flag))

    def move(self, point):
        x, y = unboxed(point, POINT)
        self.at = (x, max(y, MENU_BAR_HEIGHT))

    def resize(self, size):
        """The system keeps a window's far corner on its display."""
        self.size = [
            min(length, limit - start)
            for length, limit, start in zip(unboxed(size, SIZE), DISPLAY, self.at)]

    def sheet(self):
        return next((child for child in self.children if isinstance(child, Window)), None)

    def shown_children(self):
        return [child for child in self.children if child is not self.sheet()]

    def bring_forward(self):
        self.is_on_space, self.is_away, self.raised_at = True, False, time.monotonic_ns()
        if self.sheet():
            self.sheet().bring_forward()

    def show(self, parent=app):
        parent.add(self)
        app.surfaces.append(self)
        self.bring_forward()
        self.focus_next()
        self.notify("AXWindowCreated")
        return self

    def run_modal(self):
        self.level = MODAL_LEVEL
        self.attributes.update(AXModal=True, AXSubrole="AXDialog", AXCloseButton=None)
        self.show()
        app.run_until(lambda: self not in app.surfaces)

    def show_as_sheet(self, owner):
        self["AXCloseButton"].destroy()
        self.attributes.update(AXRole="AXSheet", AXDescription=self["AXTitle"], AXMain=False)
        for name in ("AXTitle", "AXSubrole", "AXCloseButton", "AXModal"):
            del self.attributes[name]
        self.level, self.at = owner.level, (owner.at[0] + 20, owner.at[1] + 28)
        return self.show(owner)

    def close(self):
        app.surfaces.remove(self)
        self.destroy()

    def focused_element(self):
        return self.focus if app.key_window() is self else None

    def move_focus(self, element):
        if element is not self.focus:
            earlier, self.focus = self.focus, element
            if earlier:
                earlier.focus_changed(False)
            element.focus_changed(True)

    def focus_next(self):
        """Tab reaches only fields and tables, as on a new Mac."""
        def stops_in(element):
            inner = [stop for child in element.shown_children() for stop in stops_in(child)]
            return [element] if element.takes_focus else inner

        if stops := stops_in(self):
            after = stops.index(self.focus) + 1 if self.focus in stops else 0
            self.move_focus(stops[after % len(stops)])

    def press_key(self, chord, text):
        if chord == "Tab":
            self.focus_next()
        elif chord in self.keys:
            self.keys[chord].perform("AXPress")
        return chord == "Tab" or chord in self.keys
