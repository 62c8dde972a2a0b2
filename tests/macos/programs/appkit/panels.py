"""Alerts, and the panels that open and save files."""

from pathlib import Path

from appkit.controls import button, label, row
from appkit.element import Element
from appkit.tables import Table
from appkit.text import Field
from appkit.windows import Window


def alert(title, question, answered, *choices):
    """Each choice is a button's title and its chord."""
    def answer(choice):
        window.close()
        answered(choice)

    buttons = {chord: button(name, lambda name=name: answer(name)) for name, chord in choices}
    window = Window(
        title, (320, 110), row(30, label(question)) + row(70, *buttons.values()), (300, 200))
    window.keys = buttons
    return window


class FilePanel(Window):
    """`kind` is Open, Several, Folder or Save. `answered` gets the paths."""

    def __init__(self, kind, folder, answered):
        self.kind, self.answered, self.paths = kind, answered, []
        self.files = Table(0, self.views_of, role="AXOutline")
        self.files.is_multiple = kind == "Several"
        self.name = Field("Untitled", AXIdentifier="saveAsNameTextField")
        cancel = button("Cancel", lambda: self.finish([]), AXIdentifier="CancelButton")
        accept = button(
            "Save" if kind == "Save" else "Open", self.accept, AXIdentifier="OKButton",
            AXEnabled=lambda: bool(self.choice()))
        fields = row(30, label("Save As:"), self.name) if kind == "Save" else []
        super().__init__(
            accept["AXTitle"], (400, 250),
            fields + row(60, self.files.area) + row(210, cancel, accept), (200, 140),
            AXIdentifier="save-panel" if kind == "Save" else "open-panel")
        self.keys = {"Enter": accept, "Escape": cancel}
        self.show_folder(Path(folder))

    def views_of(self, index):
        return [Element("AXTextField", (100, 22), AXValue=self.paths[index].name)]

    def show_folder(self, folder):
        self.folder, self.paths = folder, sorted(folder.iterdir())
        self.files.set_count(0)
        self.files.set_count(len(self.paths))

    def choice(self):
        if self.kind == "Save":
            path = self.folder / self.name.text
            return [path if path.suffix else path.with_suffix(".txt")]
        selected = [self.paths[each["AXIndex"]] for each in self.files.selected]
        return selected or ([self.folder] if self.kind == "Folder" else [])

    def accept(self):
        def replace(answer):
            if answer == "Replace":
                self.finish(paths)

        paths = self.choice()
        if self.kind == "Save" and paths[0].exists():
            question = f"“{paths[0].name}” already exists."
            choices = ("Cancel", "Enter"), ("Replace", "Cmd+R")
            alert("alert", question, replace, *choices).show_as_sheet(self)
        else:
            self.finish(paths)

    def finish(self, paths):
        self.close()
        self.answered(paths)

    def go_to(self, text):
        """The sheet stays open for a path that does not exist."""
        if (path := Path(text)).exists():
            self.sheet().close()
            self.show_folder(path if path.is_dir() else path.parent)
            if path.is_file():
                self.files.select([self.files.row_at(self.paths.index(path))])

    def press_key(self, chord, text):
        if chord != "Shift+Cmd+G":
            return super().press_key(chord, text)
        field = Field(submitted=self.go_to, AXIdentifier="PathTextField")
        Window("Go to Folder", (300, 60), row(20, field)).show_as_sheet(self)
        return True
