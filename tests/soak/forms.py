"""Fields that change their labels, and fields on pages."""

from random import Random

from desktop import Line, Reply
from scenario import (Scenario, Target, add, log, on_click, on_fill, only_ref, pair_up, refs_of,
                      set_text)

FIELD_LABELS = ["Search", "Message to everyone", "Host", "Recipient", "Subject", "Coupon",
                "Address line 1", "Address line 2"]
PAGE_TITLES = [["Budget", "Roadmap", "Hiring"], ["Slide 1", "Slide 2", "Slide 3"],
               ["Step 1: Sender", "Step 2: Receiver", "Step 3: Payment"]]


def commit_on_leaving(field: str) -> Line:
    return ["on", field, "leave", *log("committed", f"{{{field}}}")]


class Form(Scenario):
    """The variable nameN holds the present label of the field fieldN."""

    def __init__(self, random: Random, toolkit: str) -> None:
        super().__init__(random, toolkit)
        self.naming = random.choice(["linked labels", "labels beside", "labels above", "names"])
        self.commits_on_leaving = random.random() < 0.6
        self.fields = range(random.randint(1, 3))
        self.title = f"form with {self.naming}" + ", commits on leaving" * self.commits_on_leaving

    def build(self) -> list[Line]:
        in_grid = self.naming in ("linked labels", "labels beside")
        lines = [add("window", "grid" if in_grid else "column", "form")]
        for index, text in zip(self.fields, self.random.sample(FIELD_LABELS, len(self.fields))):
            field = f"field{index}"
            lines += [add("form", "label", f"label{index}")] * (self.naming != "names")
            lines += [add("form", "field", field), *self.relabel(index, text),
                      on_fill(field, "field", f"{{name{index}}}")]
            lines += [["set", field, "label", f"label{index}"]] * (self.naming == "linked labels")
            lines += [commit_on_leaving(field)] * self.commits_on_leaving
        return [*lines, add("window", "button", "save", "Save"),
                on_click("save", "Save", ""), *self.some_moving_parts()]

    def relabel(self, index: int, text: str) -> list[Line]:
        return [["let", f"name{index}", text],
                ["set", f"field{index}", "name", text] if self.naming == "names" else
                set_text(f"label{index}", text)]

    def change(self, shown: list[str]) -> list[Line]:
        choice = self.random.random()
        if choice < 0.3:
            unused = [text for text in FIELD_LABELS if text not in shown]
            return self.relabel(self.random.choice(self.fields), self.random.choice(unused))
        if choice < 0.4:
            return [*self.relabel(0, shown[-1]), *self.relabel(self.fields[-1], shown[0])]
        if choice < 0.6:
            return [["focus", self.random.choice(["save", "field0"])]]
        return []

    def records(self) -> list[str]:
        return [f"{{name{index}}}" for index in self.fields]

    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        fields = refs_of([each for each in elements if each["role"] == "Edit"], "")
        return {ref: Target("fill", "field", record)
                for ref, record in pair_up(elements, fields, shown).items()}


class Pages(Scenario):
    """Each page has a field "Notes" and a button "Apply". Slides share these two widgets."""

    def __init__(self, random: Random, toolkit: str) -> None:
        super().__init__(random, toolkit)
        self.kind = random.choice(["tabs", "stack", "slides", "slides"])
        self.titles = random.choice(PAGE_TITLES)
        self.commits_on_leaving = random.random() < 0.4
        self.title = (f"pages ({self.kind}) like {self.titles[0]!r}"
                      + ", commits on leaving" * self.commits_on_leaving)

    def build(self) -> list[Line]:
        if self.kind == "slides":
            lines = [add("window", "column", "page0"), *self.add_content(0, "{heading0}")]
        else:
            lines = [add("window", self.kind, "pages")]
            for index, title in enumerate(self.titles):
                lines += [add("pages", "page", f"page{index}", title),
                          *self.add_content(index, title)]
        return [*lines, *self.turn_to(0), *self.some_moving_parts()]

    def add_content(self, index: int, record: str) -> list[Line]:
        page, notes = f"page{index}", f"notes{index}"
        heading = [add(page, "label", f"heading{index}", self.titles[index])]
        return [*heading * (self.kind != "tabs"),
                add(page, "field", notes, "", "name=Notes"), on_fill(notes, "Notes", record),
                add(page, "button", f"apply{index}", "Apply"),
                on_click(f"apply{index}", "Apply", record),
                *[commit_on_leaving(notes)] * self.commits_on_leaving]

    def turn_to(self, index: int) -> list[Line]:
        turn = ([set_text("heading0", self.titles[index]), set_text("notes0", "")]
                if self.kind == "slides" else [["set", "pages", "current", f"page{index}"]])
        return [*turn, ["let", "current", self.titles[index]]]

    def change(self, shown: list[str]) -> list[Line]:
        return self.turn_to(self.random.randrange(3)) if self.random.random() < 0.5 else []

    def records(self) -> list[str]:
        return ["{current}"]

    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        return {only_ref(elements, control): Target(command, control, shown[0])
                for control, command in (("Notes", "fill"), ("Apply", "click"))}
