#!/usr/bin/python3
"""A stand-in for TextEdit, with a window for each document."""

import sys
from pathlib import Path

from appkit.application import app
from appkit.controls import ScrollArea, row
from appkit.menus import MenuBar, item
from appkit.panels import FilePanel, alert
from appkit.text import Field
from appkit.windows import Window


class Document(Window):
    def __init__(self, path=None):
        self.path, self.saved = path, path.read_text() if path else ""
        self.page = Field(self.saved, role="AXTextArea", size=(585, 420))
        self.page.colour = "ffffff"
        area = ScrollArea((600, 420), self.page)
        super().__init__(path.name if path else "Untitled", (600, 450), row(30, area, x=0))
        self.ask_to_close = self.close_if_saved

    def close_if_saved(self):
        def answered(answer):
            if answer == "Delete":
                self.close()

        if self.page.text == self.saved:
            return self.close()
        choices = ("Delete", "Cmd+Backspace"), ("Cancel", "Escape")
        alert("alert", "Keep this document?", answered, *choices).show_as_sheet(self)

    def save_as(self):
        def answered(paths):
            for self.path in paths:
                self.saved, self["AXTitle"] = self.page.text, self.path.name
                self.path.write_text(self.saved)

        folder = self.path.parent if self.path else Path.home()
        FilePanel("Save", folder, answered).show_as_sheet(self)


def open_documents(paths):
    for path in paths:
        Document(Path(path)).show()
    if not app.windows():
        Document().show()


MenuBar("TextEdit", File=[
    item("Close", lambda: app.key_window().ask_to_close(), "Cmd+W"),
    item("Save As…", lambda: app.key_window().save_as(), "Option+Shift+Cmd+S")])
app.reopen = open_documents
open_documents(sys.argv[1:])
app.run()
