"""The contract suite's controls, as a program of macOS has them."""

from appkit.application import app
from appkit.controls import (
    ScrollArea, button, check_box, label, number_control, radio_buttons, row)
from appkit.element import FAILURE, AXError, Element
from appkit.menus import MenuBar, item, pop_up_button
from appkit.panels import alert
from appkit.tables import Table
from appkit.text import Field, password_field
from appkit.windows import Window
from fixture import COLOURS, MAGENTA, PEOPLE, QUESTION, log, options, stall


def logged_button(title, then=None, logged=None, **attributes):
    def press():
        log("clicked " + (logged or element["AXTitle"]))
        return then and then()

    element = button(title, press, **attributes)
    return element


def count_up():
    """The press works, and then reports an error."""
    status["AXValue"] = f"Count: {int(status['AXValue'].split()[1]) + 1}"
    return AXError(FAILURE)


def ask():
    choices = ("Yes", "Enter"), ("No", "Option+N")
    alert("Question", QUESTION, lambda name: log("answer " + name.lower()), *choices).run_modal()


def rebuild():
    old = next(child for child in window.children if child["AXTitle"] == "Phoenix")
    place = window.children.index(old)
    old.destroy()
    window.add(*row(old.at[1], logged_button("Phoenix", logged="new Phoenix"), x=old.at[0]))
    window.children.insert(place, window.children.pop())


def relayout():
    movable.detach()
    window.add(Element("AXGroup", (200, 22), row(0, label("Moved here"), movable), (10, 480)))


def tabs():
    def show(index):
        pages[1 - index].detach()
        group.add(pages[index])
        log(f"page {index}")

    pages = [row(30, logged_button("On " + name))[0] for name in ("One", "Two")]
    titles = radio_buttons(("One", "Two"), show, AXSubrole="AXTabButton")
    group = Element("AXTabGroup", (120, 60), [*row(0, *titles), pages[0]])
    return group


def expander():
    def show(is_open):
        window.add(fine_print) if is_open else fine_print.detach()
        log(f"details {is_open}")

    fine_print, = row(230, label("Fine print"), x=136)
    return check_box("Details", show, "AXDisclosureTriangle")


def people():
    """The table deletes as recycling lists do: the rows stay, and the names move up."""
    def delete(index):
        log("deleted " + names.pop(index))
        table.set_count(len(names))

    def views_of(index):
        name = label(names[index])
        name.attributes["AXValue"] = lambda: names[index]
        return [name, logged_button("Delete", lambda: delete(index))]

    names = list(PEOPLE)
    table = Table(len(names), views_of)
    return table.area


def items():
    table = Table(
        options.rows, lambda index: [label(f"Item {index}"), label(f"{index * 10} kg")],
        lambda: log(f"row Item {table.selected[0]['AXIndex']}"), ("Item", "Weight"))
    return table.area


status = label("Count: 0")
nothing, victim, movable = (logged_button(name) for name in ("Nothing", "Victim", "Movable"))
nothing.colour = MAGENTA.removeprefix("#")
step = logged_button("Next", lambda: step.__setitem__("AXTitle", "Install"))
far = ScrollArea((150, 90), Element("AXGroup", (130, 3030), row(3000, logged_button("Far"))))
window = Window(options.title, (640, 510), [
    *row(30, status),
    *row(58, logged_button("Count", count_up), nothing, step, logged_button("Ask", ask),
         logged_button("Stall", stall), logged_button("Locked", AXEnabled=False),
         logged_button("Twin"), logged_button("Twin")),
    *row(86, logged_button("Remove", victim.destroy), logged_button("Rebuild", rebuild),
         logged_button("Relayout", relayout)),
    *row(114, victim, logged_button("Phoenix"), movable),
    *row(142, label("Name:"),
         Field("", lambda text: log("name " + text), lambda text: log("submitted " + text)),
         label("Password:"), password_field("hunter2", lambda text: log("password " + text)),
         label("Quantity:"),
         number_control("AXIncrementor", 99, lambda number: log(f"quantity {number:g}"), True)),
    *row(170, check_box("Gift wrap", lambda flag: log(f"wrap {flag}")),
         *radio_buttons(("Small", "Large"), lambda index: log(f"large {index == 1}")),
         label("Colour:"), pop_up_button(COLOURS, lambda colour: log("colour " + colour)),
         label("Volume:"),
         number_control("AXSlider", 100, lambda number: log(f"volume {number:g}"), False)),
    *row(200, tabs(), expander()), *row(200, far, x=300),
    *row(330, people(), items()),
])
# An item that works on a document is disabled while its program is in the background.
MenuBar("Fixture", File=[item("Confirm…", ask, "Ctrl+K", AXEnabled=app.is_in_front)])
window.show()
app.run()
