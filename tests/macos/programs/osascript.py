#!/usr/bin/python3
"""The stand-in for osascript's `display dialog`. The last argument is the title."""

import sys

from appkit.application import app
from appkit.controls import button, label, row
from appkit.text import Field
from appkit.windows import Window

field = Field()
dialog = Window(
    sys.argv[-1], (320, 100), row(40, label("Text"), field, button("OK", lambda: dialog.close())))
app.activate()
dialog.run_modal()
print(field.text)
