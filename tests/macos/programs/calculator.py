#!/usr/bin/python3
"""A stand-in for Calculator, which only multiplies. Its texts have SwiftUI's direction marks."""

import math

from appkit.application import app
from appkit.controls import button, label, row
from appkit.menus import MenuBar
from appkit.windows import Window

KEYS = {"Two": "2", "Four": "4", "Multiply": "×", "Equals": "="}


def press(key):
    entered = display["AXValue"].removeprefix("\u200e").lstrip("0")
    result = math.prod(map(int, entered.split("×"))) if key == "=" else entered + key
    display["AXValue"] = f"\u200e{result}"


display = label("\u200e0")
buttons = [
    button("", lambda key=key: press(key), AXIdentifier=name, AXDescription=key)
    for name, key in KEYS.items()]
MenuBar("Calculator")
Window("Calculator", (200, 120), row(30, display) + row(60, *buttons)).show()
app.run()
