"""Controls that misbehave as real programs do, and the kinds of window that the form lacks."""

from appkit.application import app
from appkit.controls import ScrollArea, button, check_box, label, row
from appkit.element import FAILURE, POINT, AXError, Element, box
from appkit.menus import MenuBar, item, pop_up
from appkit.panels import alert
from appkit.tables import Table
from appkit.text import Field, units
from appkit.windows import Window
from fixture import log


def fail():
    raise AXError(FAILURE)


def wrong_types():
    """Each attribute has a type that it should not have, and the group is its own child."""
    group = Element("AXGroup", (400, 22), row(
        0, button("Odd", lambda: log("clicked Odd"), AXDescription=7, AXHelp=[1], AXEnabled="no",
                  AXSubrole=False, AXTitleUIElement="text", AXIdentifier={"a": 1}),
        Element("AXStaticText", (60, 22), AXValue=42, AXChildren="none"),
        Element("AXStaticText", (60, 22), AXValue={"$url": ["https://example.com/"]}),
        Element("AXCheckBox", (60, 22), AXTitle="Flag", AXValue=True, AXEnabled=1),
        Element("AXTextField", (60, 22), AXTitle="Holder", AXValue=app, AXNumberOfCharacters=-5),
        Element("AXButton", (60, 22), AXTitle="Faulty", AXHelp=fail),
        Element("AXButton", (60, 22), AXTitle="Nowhere", AXPosition=box(POINT, 1e300, -1e300)),
        Element(17, (60, 22))))
    group.attributes["AXChildren"] = lambda: [*group.children, group, "text", None]
    return group


def deaf_field():
    field = Field("old", AXTitle="Deaf")
    field.setters["AXValue"] = lambda _: None
    field.press_key = lambda chord, text: bool(text)
    return field


def letter():
    """The first word is bold."""
    def attributed(span):
        begin, end = field.span(span)
        part, bold = field.text[begin:end], field.text[begin:min(end, field.text.index(" "))]
        fonts = [{"AXFont": {"AXFontName": name}} for name in ("Times-Bold", "Times-Roman")]
        return {"$attributed": [part, units(bold), fonts[0], units(part), fonts[1]]}

    field = Field(
        "Dear 😀 Ann", lambda text: log("letter " + text), role="AXTextArea", AXTitle="Letter")
    field.parameterized["AXAttributedStringForRange"] = attributed
    return field


def outline():
    """Every row says whether it is open, although only the first row can open."""
    def disclose(flag):
        first["AXDisclosing"] = flag
        table.set_count(1)
        names[1:] = ["Apple", "Bread"] if flag else ["Bread"]
        table.set_count(len(names))

    def views_of(index):
        triangle = [Element("AXDisclosureTriangle", (12, 22))] if index == 0 else []
        return [Element("AXGroup", (100, 22), row(0, *triangle, label(names[index])))]

    names = ["Fruit", "Bread"]
    table = Table(2, views_of, role="AXOutline")
    first = table.row_at(0)
    first["AXDisclosing"] = table.row_at(1)["AXDisclosing"] = False
    first.setters["AXDisclosing"] = disclose
    return table.area


def page():
    """The page's field shows a value that was set, and the page hears only what is typed."""
    field = Field("", lambda text: log("page " + text), AXTitle="Search", AXDOMIdentifier="q")
    field.setters["AXValue"] = lambda text: setattr(field, "text", text)
    area = Element("AXWebArea", (180, 60), row(0, field), AXTitle="Shop", AXLoaded=True)
    return ScrollArea((200, 60), area)


def show_sheet():
    choices = ("Keep", "Enter"), ("Cancel", "Escape")
    alert("alert", "Keep it?", lambda name: log("sheet " + name), *choices).show_as_sheet(window)


def show_popover():
    content = row(10, check_box("Pinned", lambda flag: log(f"pinned {flag}")))
    window.add(Element("AXPopover", (150, 50), content, (600, 30)))


def leave_space():
    window.is_on_space, window.is_away = False, True


def hide():
    window.is_on_space = False


target = button("Target", lambda: None)
target.actions["AXShowMenu"] = lambda: pop_up(target, [item("Rename", lambda: log("rename"))], app)
window = Window("Fixture", (560, 330), [
    *row(30, wrong_types()),
    *row(60, deaf_field(), letter(), Field("", AXTitle="Other")),
    *row(90, button("Sheet", show_sheet), button("Popover", show_popover), target,
         button("Leave", leave_space)),
    *row(130, outline(), page()),
    # Qt shows no scroll area around a control that is scrolled away.
    *row(900, button("Below", lambda: None)),
]).show()
window.ask_to_close = hide
del window.setters["AXSize"]
MenuBar("Oddities", Edit=[item("Undo", lambda: log("undo"), "Cmd+Z")])
app.run()
