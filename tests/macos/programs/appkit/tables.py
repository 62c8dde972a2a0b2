"""A table that makes a row when it is first asked for, as NSTableView does."""

from collections.abc import Sequence

from appkit.controls import HEIGHT, ScrollArea, button, row
from appkit.element import RANGE, Element, box
from protocol import COMMAND

COLUMN_WIDTH = 100


class Rows(Sequence):
    def __init__(self, table):
        self.table = table

    def __len__(self):
        return self.table.count

    def __getitem__(self, index):
        if not 0 <= index < len(self):
            raise IndexError(index)
        return self.table.row_at(index)


class Table(Element):
    """`views_of` gives the content of each cell of the row with an index."""

    takes_focus = True

    def __init__(self, count, views_of, changed=None, headers=(), role="AXTable"):
        super().__init__(
            role, AXRows=Rows(self), AXChildren=Rows(self), AXVisibleRows=self.visible_rows,
            AXSelectedRows=lambda: self.selected)
        self.views_of, self.changed = views_of, changed or (lambda: None)
        self.rows, self.selected, self.is_multiple = {}, [], False
        self.setters["AXSelectedRows"] = self.select
        self.set_count(count)
        self.area = ScrollArea((2 * COLUMN_WIDTH + 15, 6 * HEIGHT), self)
        titles = [button(title, lambda: None, AXSubrole="AXSortButton") for title in headers]
        if titles:
            header = Element("AXGroup", (2 * COLUMN_WIDTH, HEIGHT), row(-HEIGHT, *titles))
            header.parent = self.area
            self.attributes.update(
                AXHeader=header, AXColumns=[Element("AXColumn") for _ in headers])

    def set_count(self, count):
        self.count, self.size = count, (2 * COLUMN_WIDTH, count * HEIGHT)
        for index in [index for index in self.rows if index >= count]:
            self.rows.pop(index).destroy()
        self.selected = [each for each in self.selected if each["AXIndex"] < count]
        self.notify("AXRowCountChanged")

    def row_at(self, index):
        if index not in self.rows:
            cells = [
                Element("AXCell", (COLUMN_WIDTH, HEIGHT), [view], (column * COLUMN_WIDTH, 0),
                        AXColumnIndexRange=box(RANGE, column, 1))
                for column, view in enumerate(self.views_of(index))]
            made = self.rows[index] = Element(
                "AXRow", (self.size[0], HEIGHT), cells, (0, index * HEIGHT), AXIndex=index,
                AXSelected=lambda: made in self.selected)
            made.parent = self
            self.children.append(made)
        return self.rows[index]

    def visible_rows(self):
        top = -self.at[1]
        end = min(self.count, -int(-(top + self.area.size[1]) // HEIGHT))
        return [self.row_at(index) for index in range(int(top // HEIGHT), end)]

    shown_children = visible_rows

    def select(self, rows):
        self.selected = rows if self.is_multiple else rows[-1:]
        self.notify("AXSelectedRowsChanged")
        self.changed()

    def click(self, event):
        super().click(event)
        clicked = self.row_at(int((event["point"][1] - self.rect()[1]) // HEIGHT))
        self.select([*self.selected, clicked] if event["flags"] & COMMAND else [clicked])
