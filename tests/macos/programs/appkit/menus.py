"""Menus, the menu bar and pop-up buttons. The press that opens a menu returns when that closes."""

import sys

from appkit.application import app
from appkit.controls import HEIGHT, button, row
from appkit.element import Element
from appkit.windows import Surface
from protocol import DISPLAY, MENU_BAR_HEIGHT, record_breach

MENU_LEVEL = 101
MODIFIER_FLAGS = {"Shift": 1, "Option": 2, "Ctrl": 4}
NO_COMMAND = 8


def item(title, command, chord="", **attributes):
    def choose():
        if app.menus:
            app.menus[-1].close(command)
        else:
            command()

    element = button(title, choose, "AXMenuItem", **attributes)
    element.chord = chord
    if chord:
        *modifiers, key = chord.split("+")
        flags = sum(MODIFIER_FLAGS.get(name, 0) for name in modifiers)
        element.attributes.update(
            AXMenuItemCmdChar=key,
            AXMenuItemCmdModifiers=flags + (0 if "Cmd" in modifiers else NO_COMMAND))
    return element


class Menu(Surface):
    level = MENU_LEVEL

    def __init__(self, items):
        super().__init__("AXMenu", children=items)
        self.actions["AXCancel"] = self.close
        self.chosen = None
        self.lay_out(0, 0)

    def lay_out(self, width, height):
        self.size = (width, height * len(self.children))
        for index, each in enumerate(self.children):
            each.at, each.size = (0, index * height), (width, height)

    def track(self, owner):
        """Shows the menu below its owner. Returns the command that was chosen, or None."""
        x, y, _, height = owner.rect()
        self.at, self.chosen = (x, y + height), None
        self.lay_out(160, HEIGHT)
        app.menus.append(self)
        app.surfaces.append(self)
        self.notify("AXMenuOpened")
        app.run_until(lambda: self not in app.menus)
        return self.chosen

    def close(self, chosen=None):
        if self in app.menus:
            self.chosen = chosen
            app.menus.remove(self)
            app.surfaces.remove(self)
            self.lay_out(0, 0)
            self.notify("AXMenuClosed")

    def press_key(self, chord, text):
        if chord == "Escape":
            self.close()
        return True


def pop_up(owner, items, parent):
    """Shows a menu that exists only while it is open."""
    menu = Menu(items)
    parent.add(menu)
    command = menu.track(owner)
    menu.destroy()
    if command:
        command()


def pop_up_button(titles, changed):
    def choose(title):
        element["AXValue"] = title
        changed(title)

    def items():
        return [
            item(title, lambda title=title: choose(title),
                 AXMenuItemMarkChar="✓" if title == element["AXValue"] else None)
            for title in titles]

    element = button(
        "", lambda: pop_up(element, items(), element), "AXPopUpButton", AXValue=titles[0])
    element.size = (80, HEIGHT)
    return element


class MenuBar(Element):
    """The bar starts with the Apple menu and the program's own menu."""

    def __init__(self, name, **menus):
        apple = [item("Shut Down…", lambda: record_breach("the Apple menu must not be used"))]
        own = [item(f"Quit {name}", sys.exit, "Cmd+Q")]
        titles = [self.title(*menu) for menu in {"Apple": apple, name: own, **menus}.items()]
        super().__init__("AXMenuBar", (DISPLAY[0], MENU_BAR_HEIGHT), row(0, *titles))
        app.add(self)
        app.menu_bar = self

    @staticmethod
    def title(text, items):
        def open_menu():
            if command := menu.track(element):
                command()

        menu = Menu(items)
        element = button(text, open_menu, "AXMenuBarItem", AXSelected=lambda: menu in app.menus)
        element.add(menu)
        return element

    def press_key(self, chord, text):
        for title in self.children:
            for each in title.children[0].children:
                if each.chord == chord:
                    each.perform("AXPress")
