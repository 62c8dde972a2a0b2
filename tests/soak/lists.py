"""Lists that re-sort, recycle and rebuild their rows."""

from random import Random

from desktop import Line, Reply
from scenario import (Scenario, Target, add, chain, log, on_click, on_fill, pair_up, record_names,
                      refs_of, set_text)

LAYOUTS = ["list", "label left", "label right", "label above", "label below", "label nested",
           "frames", "grid, label left", "grid, label right"]
# Each row has a button "Open", which only logs, and one of these controls.
CONTROLS = {"Delete": ("button", "click"), "Star": ("check", "toggle"), "Note": ("field", "fill")}


class Rows(Scenario):
    """The widgets of row N have the ids rowN, labelN, sizeN, openN and controlN."""

    def __init__(self, random: Random, toolkit: str) -> None:
        super().__init__(random, toolkit)
        self.layout = random.choice(LAYOUTS[1:] if toolkit.startswith("qt") else LAYOUTS)
        self.is_grid = self.layout.startswith("grid")
        self.control = random.choice(["Delete", "Delete", "Star", "Note"])
        self.recycles = self.is_grid or random.random() < 0.6
        self.counts_bytes = random.random() < 0.3
        self.names = record_names(random)
        self.rows = list(range(random.randint(3, 5)))
        self.next_row = len(self.rows)
        self.title = (f"rows ({self.layout}) with {self.control}, like {self.names[0]!r}"
                      + ", byte counts" * self.counts_bytes)

    def build(self) -> list[Line]:
        return [add("window", "column", "holder"), *self.add_rows(), *self.some_moving_parts(),
                *self.handlers()]

    def add_rows(self, names: list[str] | None = None) -> list[Line]:
        kind = "grid" if self.is_grid else "list" if self.layout == "list" else "column"
        columns = [f"columns={3 + self.counts_bytes}"] if self.is_grid else []
        lines = [add("holder", kind, "rows", "", *columns)]
        for row, name in zip(self.rows, names or [self.names.pop() for _ in self.rows]):
            lines += self.add_row(row, name)
        return lines

    def add_row(self, row: int, name: str) -> list[Line]:
        outer, inner, label = f"row{row}", f"inner{row}", f"label{row}"
        start = str(self.random.randint(1, 120))

        def texts(parent: str) -> list[Line]:
            lines = [] if self.layout == "frames" else [add(parent, "label", label, name)]
            if self.counts_bytes:
                count, size = f"bytes{row}", f"{{bytes{row}}} MB"
                lines += [["let", count, start], add(parent, "label", f"size{row}", size),
                          ["every", count, "700",
                           *chain(["count", count, "3"], set_text(f"size{row}", size))]]
            return lines

        def controls(parent: str) -> list[Line]:
            text = ["", "name=Note"] if self.control == "Note" else [self.control]
            return [add(parent, "button", f"open{row}", "Open"),
                    add(parent, CONTROLS[self.control][0], f"control{row}", *text)]

        box, column = add("rows", "row", outer), add("rows", "column", outer)
        inner_box = add(outer, "row", inner)
        return {
            "list": [add("rows", "item", outer), *texts(outer), *controls(outer)],
            "label left": [box, *texts(outer), *controls(outer)],
            "label right": [box, *controls(outer), *texts(outer)],
            "label above": [column, *texts(outer), inner_box, *controls(inner)],
            "label below": [column, inner_box, *controls(inner), *texts(outer)],
            "label nested": [box, add(outer, "column", inner), *texts(inner), *controls(outer)],
            "frames": [add("rows", "column", outer), add(outer, "group", label, name),
                       add(label, "row", inner), *texts(inner), *controls(inner)],
            "grid, label left": [*texts("rows"), *controls("rows")],
            "grid, label right": [*controls("rows"), *texts("rows")],
        }[self.layout]

    def row_content(self, row: int) -> list[tuple[str, str]]:
        """Lists the properties that go with a record when the record moves to another row."""
        part = "state" if self.control == "Star" else "text"
        own = [(f"control{row}", part)] * (self.control != "Delete")
        return [(f"label{row}", "text"), *own] + [(f"size{row}", "text")] * self.counts_bytes

    def save_content(self) -> Line:
        commands = []
        for row in self.rows:
            commands += [["let", "saved_" + name, f"{{{name}.{part}}}"]
                         for name, part in self.row_content(row)]
            commands += [["let", f"saved_bytes{row}", f"{{bytes{row}}}"]] * self.counts_bytes
        return chain(*commands)

    def load_content(self, sources: list[int]) -> Line:
        """Gives each row the content that was saved from the corresponding source."""
        commands = []
        for row, source in zip(self.rows, sources):
            commands += [["set", name, part, f"{{saved_{origin}}}"] for (name, part), (origin, _)
                         in zip(self.row_content(row), self.row_content(source))]
            commands += [["let", f"bytes{row}", f"{{saved_bytes{source}}}"]] * self.counts_bytes
        return chain(*commands)

    def delete(self, row: int, newcomer: str) -> Line:
        if not self.recycles:
            return chain(*self.remove_row(row))
        sources = [other for other in self.rows if other != row] + [row]
        return chain(self.save_content(), self.load_content(sources),
                     set_text(f"label{self.rows[-1]}", newcomer))

    def handlers(self) -> list[Line]:
        """What Delete does depends on the order of the rows, so each change sets the handlers."""
        lines = []
        newcomer = self.names.pop()
        for row in self.rows:
            control, record = f"control{row}", f"{{label{row}}}"
            result = self.delete(row, newcomer) if self.control == "Delete" else []
            lines += [on_click(f"open{row}", "Open", record),
                      on_fill(control, "Note", record) if self.control == "Note" else
                      on_click(control, self.control, record, log("did", "changed"), result)]
        return lines

    def change(self, shown: list[str]) -> list[Line]:
        # The id of a row that Delete has removed does not expand.
        self.rows = [row for row, record in zip(self.rows, shown) if not record.startswith("{")]
        changes = [list, self.sort_in_place, self.replace_record, self.rebuild]
        if not self.is_grid:
            changes += [self.move_row, self.insert_row]
        change = self.insert_row if len(self.rows) < 3 else self.random.choice(changes)
        return [*change(), *self.handlers()]

    def shuffled(self) -> list[int]:
        return self.random.sample(self.rows, len(self.rows))

    def sort_in_place(self) -> list[Line]:
        return [self.save_content(), self.load_content(self.shuffled())]

    def replace_record(self) -> list[Line]:
        return [set_text(f"label{self.random.choice(self.rows)}", self.names.pop())]

    def rebuild(self) -> list[Line]:
        return [self.save_content(), ["remove", "rows"], *self.add_rows(["?"] * len(self.rows)),
                self.load_content(self.shuffled())]

    def move_row(self) -> list[Line]:
        return self.place(self.random.choice(self.rows))

    def place(self, row: int) -> list[Line]:
        self.rows.remove(row)
        index = self.random.randint(0, len(self.rows))
        self.rows.insert(index, row)
        return [["move", f"row{row}", str(index)]]

    def insert_row(self) -> list[Line]:
        lines = self.remove_row(self.rows.pop()) if len(self.rows) == 5 else []
        row, self.next_row = self.next_row, self.next_row + 1
        self.rows.append(row)
        return [*lines, *self.add_row(row, self.names.pop()), *self.place(row)]

    def remove_row(self, row: int) -> list[Line]:
        return [["stop", f"bytes{row}"], ["remove", f"row{row}"]]

    def records(self) -> list[str]:
        return [f"{{label{row}}}" for row in self.rows]

    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        commands = {"Open": "click", self.control: CONTROLS[self.control][1]}
        return {ref: Target(command, control, record) for control, command in commands.items()
                for ref, record in pair_up(elements, refs_of(elements, control), shown).items()}


class RacingRows(Rows):
    """The rows change their order twice a second, also during commands."""

    def __init__(self, random: Random, toolkit: str) -> None:
        super().__init__(random, toolkit)
        self.counts_bytes = False
        self.control = "Delete"
        self.title = f"rows ({self.layout}) that are " + ("recycled" if self.recycles else "moved")

    def build(self) -> list[Line]:
        labels = [f"label{row}" for row in self.rows]
        reorder = ["rotate", *labels] if self.recycles else ["cycle", "rows"]
        return [add("window", "column", "holder"), *self.add_rows(),
                ["every", "race", "500", *reorder],
                *(on_click(f"{name}{row}", control, f"{{label{row}}}") for row in self.rows
                  for name, control in (("open", "Open"), ("control", "Delete")))]

    def change(self, shown: list[str]) -> list[Line]:
        return []
