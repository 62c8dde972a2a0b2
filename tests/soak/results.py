"""Buttons whose results come at once, soon, late, out of view or never, while other things move."""

from desktop import Line, Reply
from scenario import Scenario, Target, add, chain, delayed, log, on_click, only_ref, set_text

STATUSES = ["Connected", "Report sent", "Up to date", "Working offline", "Copy made"]
WINDOW = "the window"


class Results(Scenario):
    title = "results"
    buttons = ["Nothing", "Count", "Soon", "Late", "Sort", "Far", "Retry"]

    def build(self) -> list[Line]:
        changed = log("did", "changed")
        new_status = chain(changed, set_text("status", "{next}"))
        results = {
            "Count": chain(changed, ["count", "total", "1"], set_text("sum", "Total: {total}")),
            "Soon": delayed("soon", self.random.randint(20, 100), new_status),
            "Late": delayed("late", self.random.randint(400, 1200), new_status),
            "Sort": chain(changed, ["rotate", "line0", "line1", "line2"]),
            "Far": chain(changed, ["rotate", "line12", "line13"]),
        }
        lines = [add("window", "row", "buttons")]
        for name in self.buttons:
            lines += [add("buttons", "button", name, name),
                      on_click(name, name, WINDOW, results.get(name, []))]
        lines += [add("window", "scroll", "lines"),
                  *(add("lines", "label", f"line{index}", f"Entry {letter}")
                    for index, letter in enumerate("ABCDEFGHIJKLMN")),
                  add("window", "label", "sum", "Total: 0"),
                  add("window", "label", "status", STATUSES[0])]
        if self.random.random() < 0.4:
            self.title += ", countdown in a button"
            tick = set_text("Retry", "Retry in {wait} s")
            lines += [["let", "wait", "300"], tick,
                      ["every", "retry", "1000", *chain(["count", "wait", "-1"], tick)]]
        kinds = self.random.sample(["clock", "counter", "progress"], self.random.randint(0, 2))
        return [*lines, *self.moving_parts("window", kinds)]

    def change(self, shown: list[str]) -> list[Line]:
        present = self.random.choice(STATUSES) if self.random.random() < 0.2 else shown[1]
        return [set_text("status", present),
                ["let", "next", self.random.choice([text for text in STATUSES if text != present])]]

    def records(self) -> list[str]:
        return [WINDOW, "{status}"]

    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        return {only_ref(elements, name): Target("click", name, WINDOW) for name in self.buttons}
