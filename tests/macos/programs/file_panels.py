"""A button for each kind of file panel. tests/fixtures/file_dialogs.py describes the log."""

import sys

from appkit.application import app
from appkit.controls import button, row
from appkit.panels import FilePanel
from appkit.windows import Window
from protocol import MAC


def ask(kind):
    def answered(paths):
        if kind == "Save" and paths:
            paths[0].write_text("saved")
        with open(sys.argv[1], "a", encoding="utf-8") as log:
            log.write(" ".join([kind, *map(str, sorted(paths) or ["cancelled"])]) + "\n")

    # A program saves through a sheet, and opens through a window.
    panel = FilePanel(kind, MAC / "Applications", answered)
    panel.show_as_sheet(window) if kind == "Save" else panel.run_modal()


buttons = [
    button(kind, lambda kind=kind: ask(kind)) for kind in ("Open", "Several", "Save", "Folder")]
window = Window("Fixture", (460, 320), row(30, *buttons)).show()
app.run()
