"""One dialog that a program uses for all its questions."""

from random import Random

from desktop import Line, Reply
from scenario import (Scenario, Target, add, chain, delayed, log, on_click, only_ref, record_names,
                      set_text)

NO_QUESTION = "the main window"


class Questions(Scenario):
    """Yes goes on to the next question, No closes the dialog, and Help only logs."""

    def __init__(self, random: Random, toolkit: str) -> None:
        super().__init__(random, toolkit)
        self.extra = random.choice(["nothing", "expander", "field", "progress", "countdown"])
        self.questions = [f"Delete {name} for good?" for name in record_names(random)]
        self.title = f"reused dialog like {self.questions[0]!r}"

    def build(self) -> list[Line]:
        lines = [add("window", "button", "ask", "Ask"), add("window", "dialog", "box", "Question"),
                 add("box", "label", "question"), *self.add_extra(), add("box", "row", "answers")]
        lines += [add("answers", "button", name, name) for name in ("Help", "No", "Yes")]
        opening = chain(log("did", "dialog"), self.ask("{next}"))
        if self.random.random() < 0.5:
            opening = delayed("soon", self.random.randint(20, 100), opening)
        return [*lines, ["let", "asking", NO_QUESTION],
                on_click("ask", "Ask", NO_QUESTION, opening),
                on_click("Help", "Help", "{question}"),
                on_click("Yes", "Yes", "{question}", log("did", "changed"), self.ask("{next}")),
                on_click("No", "No", "{question}", log("did", "closed"), self.close())]

    def add_extra(self) -> list[Line]:
        if self.extra in ("progress", "countdown"):
            return self.moving_parts("box", [self.extra])
        self.title += ", " + self.extra
        if self.extra == "expander":
            return [add("box", "expander", "details", "Details"),
                    add("details", "label", "small", "This cannot be undone.")]
        return [add("box", "field", "reason", "", "name=Reason")] * (self.extra == "field")

    def ask(self, question: str) -> Line:
        return chain(set_text("question", question), ["let", "asking", question],
                     ["set", "box", "visible", "on"])

    def close(self) -> Line:
        return chain(["let", "asking", NO_QUESTION], ["set", "box", "visible", "off"])

    def change(self, shown: list[str]) -> list[Line]:
        choice = self.random.random()
        lines = [self.close()] if choice < 0.1 else []
        if 0.05 < choice < 0.3:
            lines.append(self.ask(self.questions.pop()))
        return [*lines, ["let", "next", self.questions.pop()]]

    def records(self) -> list[str]:
        return ["{asking}"]

    def dialog_title(self, shown: list[str]) -> str | None:
        return None if shown == [NO_QUESTION] or self.toolkit == "chromium" else "Question"

    def may_try(self, target: Target, shown: list[str]) -> bool:
        """A person cannot press Ask behind the modal dialog."""
        return target.control != "Ask" or shown == [NO_QUESTION]

    def targets(self, elements: list[Reply], shown: list[str]) -> dict[str, Target]:
        controls = ["Ask"] if shown == [NO_QUESTION] else ["Help", "No", "Yes"]
        return {only_ref(elements, name): Target("click", name, shown[0]) for name in controls}
