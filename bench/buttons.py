"""A window of 5,600 buttons, which is nearly as many refs as one process keeps."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

columns = Gtk.Box()
for column in range(56):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for row in range(100):
        box.add(Gtk.Button(label=f"{column} {row}"))
    columns.add(box)
window = Gtk.Window(title="Buttons")
window.add(Gtk.ScrolledWindow(child=columns))
window.show_all()
Gtk.main()
