#!/usr/bin/python3
"""A stand-in for the Notification Centre, with one banner. It prints what is done to the banner."""

from appkit.application import app
from appkit.controls import label, row
from appkit.element import Element
from appkit.windows import Window


def end(action):
    print(action, flush=True)
    window.close()


texts = {"header": "Mail", "title": "Ann", "body": "Lunch at noon?"}
labels = [row(24 * line, label(text))[0] for line, text in enumerate(texts.values())]
for each, identifier in zip(labels, texts):
    each["AXIdentifier"] = identifier
banner = Element(
    "AXGroup", (300, 80), labels, AXSubrole="AXNotificationCenterBanner",
    AXDescription=", ".join(texts.values()))
banner.actions["AXPress"] = lambda: end("Open")
for name in ("Reply", "Close"):
    banner.actions[f"Name:{name}\nTarget:0x0\nSelector:(null)"] = lambda name=name: end(name)
window = Window("Notification Center", (300, 80), [banner], (700, 40), AXSubrole="AXSystemDialog")
window.level = 23
window.show()
app.run_until(lambda: False)
