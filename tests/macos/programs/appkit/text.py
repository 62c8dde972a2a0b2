"""Text fields. Their ranges count UTF-16 units, and their keys are those of a Mac."""

from appkit.controls import HEIGHT
from appkit.element import ILLEGAL_ARGUMENT, RANGE, AXError, Element, box, unboxed
from protocol import ask_server

TEXT_FLAVOR = "public.utf8-plain-text"


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Field(Element):
    """The program hears a typed edit at once. A single line shows a value that AX has set, and
    the program does not hear that value."""

    takes_focus = True

    def __init__(self, text="", changed=None, submitted=None, role="AXTextField",
                 size=(110, HEIGHT), **attributes):
        super().__init__(role, size, **{
            "AXValue": lambda: self.text, "AXEnabled": True,
            "AXNumberOfCharacters": lambda: units(self.text),
            "AXSelectedText": lambda: self.text[slice(*self.selection())],
            "AXSelectedTextRange": self.selected_range, **attributes})
        self.text = self.heard = text
        self.changed, self.submitted = changed or (lambda _: None), submitted
        self.is_multiline = role == "AXTextArea"
        self.anchor = self.caret = 0
        self.setters.update(
            AXValue=self.set_value, AXSelectedTextRange=self.select, AXSelectedText=self.insert)
        self.parameterized["AXStringForRange"] = lambda span: self.text[slice(*self.span(span))]

    def selection(self):
        return sorted((self.anchor, self.caret))

    def selected_range(self):
        begin, end = self.selection()
        return box(RANGE, units(self.text[:begin]), units(self.text[begin:end]))

    def span(self, boxed):
        start, length = unboxed(boxed, RANGE)
        if start + length > units(self.text):
            raise AXError(ILLEGAL_ARGUMENT)
        encoded = self.text.encode("utf-16-le")
        return [len(encoded[:2 * at].decode("utf-16-le")) for at in (start, start + length)]

    def select(self, boxed):
        self.anchor, self.caret = self.span(boxed)

    def tell_program(self):
        if self.text != self.heard:
            self.heard = self.text
            self.changed(self.text)

    def set_value(self, text):
        if not isinstance(text, str):
            raise AXError(ILLEGAL_ARGUMENT)
        self.text, self.anchor, self.caret = text, len(text), len(text)
        self.notify("AXValueChanged")
        if self.is_multiline:
            self.tell_program()

    def insert(self, text):
        begin, end = self.selection()
        self.text = self.text[:begin] + text + self.text[end:]
        self.anchor = self.caret = begin + len(text)
        self.notify("AXValueChanged")
        self.tell_program()

    def focus_changed(self, has_focus):
        super().focus_changed(has_focus)
        if has_focus and not self.is_multiline:
            self.anchor, self.caret = 0, len(self.text)

    def click(self, event):
        super().click(event)
        self.anchor = self.caret = len(self.text)

    def move_caret(self, chord):
        line_end = (self.text + "\n").index("\n", self.caret)
        places = {
            "Left": max(0, self.caret - 1), "Right": min(len(self.text), self.caret + 1),
            "Cmd+Left": self.text.rfind("\n", 0, self.caret) + 1, "Cmd+Right": line_end,
            "Cmd+Up": 0, "Cmd+Down": len(self.text)}
        if (move := chord.replace("Shift+", "")) in places:
            self.caret = places[move]
            self.anchor = self.caret if move == chord else self.anchor
        return move in places

    def press_key(self, chord, text):
        if text or (chord == "Enter" and self.is_multiline):
            self.insert(text or "\n")
        elif chord in ("Backspace", "Delete"):
            if self.anchor == self.caret:
                self.move_caret("Shift+Left" if chord == "Backspace" else "Shift+Right")
            self.insert("")
        elif chord == "Cmd+A":
            self.anchor, self.caret = 0, len(self.text)
        elif chord == "Cmd+C":
            copied = list(self["AXSelectedText"].encode())
            ask_server("pasteboard", items=[{"": 1, TEXT_FLAVOR: copied}])
        elif chord == "Cmd+V":
            self.insert(b"".join(
                bytes(item.get(TEXT_FLAVOR, [])) for item in ask_server("pasteboard")).decode())
        elif chord == "Enter":
            self.tell_program()
            if self.submitted:
                self.submitted(self.text)
            return self.submitted is not None
        else:
            return self.move_caret(chord)
        return True


def password_field(text, changed):
    field = Field(
        text, changed, AXSubrole="AXSecureTextField", AXValue=lambda: "•" * len(field.text),
        AXSelectedText=None)
    return field
