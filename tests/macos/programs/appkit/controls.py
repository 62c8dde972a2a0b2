"""The simple controls, with the roles and attributes that AppKit and SwiftUI give them."""

from appkit.element import ILLEGAL_ARGUMENT, AXError, Element

HEIGHT = 22


def size_for(text):
    return (7 * len(text) + 16, HEIGHT)


def row(y, *elements, x=10):
    for element in elements:
        element.at = (x, y)
        x += element.size[0] + 6
    return list(elements)


def label(text):
    return Element("AXStaticText", size_for(text), AXValue=text, AXEnabled=True)


def button(title, press, role="AXButton", **attributes):
    element = Element(role, size_for(title), **{"AXTitle": title, "AXEnabled": True, **attributes})
    element.actions["AXPress"] = press
    return element


def check_box(title, changed, role="AXCheckBox"):
    def toggle():
        element["AXValue"] = 1 - element["AXValue"]
        changed(element["AXValue"] == 1)

    element = button(title, toggle, role, AXValue=0)
    return element


def radio_buttons(titles, changed, **attributes):
    def choose(chosen):
        if not buttons[chosen]["AXValue"]:
            for index, each in enumerate(buttons):
                each["AXValue"] = int(index == chosen)
            changed(chosen)

    buttons = [
        button(title, lambda index=index: choose(index), "AXRadioButton", AXValue=int(index == 0),
               **attributes)
        for index, title in enumerate(titles)]
    return buttons


def number_control(role, maximum, changed, is_settable):
    """A slider of SwiftUI only steps."""
    def set_value(number):
        if isinstance(number, str):
            raise AXError(ILLEGAL_ARGUMENT)
        element["AXValue"] = min(max(number, 0), maximum)
        changed(element["AXValue"])

    element = Element(role, (70, HEIGHT), AXValue=0, AXMinValue=0, AXMaxValue=maximum, AXEnabled=1)
    element.actions["AXIncrement"] = lambda: set_value(element["AXValue"] + 1)
    element.actions["AXDecrement"] = lambda: set_value(element["AXValue"] - 1)
    if is_settable:
        element.setters["AXValue"] = set_value
    return element


class ScrollArea(Element):
    def __init__(self, size, content):
        self.content = content
        bar = Element("AXScrollBar", (15, size[1]), at=(size[0] - 15, 0), AXValue=self.position)
        bar.setters["AXValue"] = lambda share: self.scroll_to(share * self.range())
        super().__init__("AXScrollArea", size, [content, bar], AXVerticalScrollBar=bar)
        # The action is listed, and does nothing.
        self.actions["AXScrollDownByPage"] = lambda: None

    def range(self):
        return max(0, self.content.size[1] - self.size[1])

    def position(self):
        return -self.content.at[1] / (self.range() or 1)

    def scroll_to(self, offset):
        self.content.at = (0, -min(max(offset, 0), self.range()))
        self.notify("AXValueChanged")

    def turn_wheel(self, lines_up):
        self.scroll_to(-self.content.at[1] - 10 * lines_up)
