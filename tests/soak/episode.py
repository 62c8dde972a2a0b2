"""An episode is one scene and a series of actions on it. The seed and its name decide both."""

import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from desktop import HANG_SECONDS, TOOLKITS, BrokenReply, Desktop, Hang, Line, Reply
from dialogs import Questions
from forms import Form, Pages
from lists import RacingRows, Rows
from oracle import Evidence, Verdict, judge, judge_target
from results import Results
from scenario import Scenario, Target, WrongView, log

ACTIONS_PER_EPISODE = 20
SCENARIOS: list[type[Scenario]] = [Rows, Form, Questions, Rows, Results, Pages, Rows]


@dataclass(frozen=True)
class Episode:
    # In the mode "racing" the scene changes during commands, and in "between" between them.
    mode: str
    number: int

    def __str__(self) -> str:
        return f"{self.mode}-{self.number}"

    # The counts of toolkits, tracing states and scenarios have no common factor, so consecutive
    # episodes go through all combinations.
    @property
    def toolkit(self) -> str:
        return list(TOOLKITS)[self.number % len(TOOLKITS)]

    @property
    def traced(self) -> bool:
        return self.number % 2 == 1

    @property
    def scenario(self) -> type[Scenario]:
        if self.mode == "racing":
            return RacingRows
        return SCENARIOS[self.number % len(SCENARIOS)]


@dataclass(frozen=True)
class Outcome:
    episode: Episode
    scene: str
    verdict: Verdict
    target_exists: bool
    explanation: str
    # What was exchanged since the previous action.
    exchange: list[str]


class Player:
    """Acts as an agent does that keeps using the refs of earlier snapshots."""

    def __init__(self, desktop: Desktop, episode: Episode, seed: int) -> None:
        self.desktop = desktop
        self.episode = episode
        self.is_racing = episode.mode == "racing"
        self.random = Random(f"{seed} {episode} actions")
        self.scenario = episode.scenario(Random(f"{seed} {episode} scene"), episode.toolkit)
        self.targets: dict[str, Target] = {}
        self.shown: list[str] = []
        self.lines_reported = 0

    def play(self) -> Iterator[Outcome]:
        self.desktop.transcript.clear()
        trace = self.desktop.folder / "trace.jsonl"
        try:
            self.run_script([["clear"], *self.scenario.build()])
            self.desktop.unread.clear()
            if self.episode.traced:
                self.desktop.require("trace", "start", str(trace))
            for step in range(ACTIONS_PER_EPISODE):
                yield self.step(f"text {step}")
            if self.episode.traced:
                self.desktop.require("trace", "stop")
                trace.unlink()
        except Hang as error:
            yield self.outcome(Verdict.HANG, False, str(error))
        except (BrokenReply, WrongView) as error:
            yield self.outcome(Verdict.BROKEN, False, str(error))

    def outcome(self, verdict: Verdict, target_exists: bool, explanation: str) -> Outcome:
        exchange = self.desktop.transcript[self.lines_reported:]
        self.desktop.transcript.append(f"== {verdict.value}: {explanation}")
        self.lines_reported = len(self.desktop.transcript)
        return Outcome(self.episode, self.scenario.title, verdict, target_exists, explanation,
                       exchange)

    def run_script(self, lines: list[Line]) -> None:
        self.desktop.play([*lines, log("shown", *self.scenario.records())])
        self.shown = self.desktop.take("shown")[-1]

    def catch_up(self) -> None:
        """Reads the log up to now, without waiting for the toolkit to draw."""
        self.shown = self.desktop.ask("shown", self.scenario.records())

    def candidates(self, exists: bool) -> list[str]:
        return [ref for ref, target in self.targets.items()
                if (target.record in self.shown) == exists
                and self.scenario.may_try(target, self.shown)]

    def look(self) -> None:
        """A ref that is printed again means what the new snapshot shows."""
        self.run_script([])
        window = self.scenario.dialog_title(self.shown) or self.desktop.window
        records = [record for record in self.shown if not record.startswith("{")]
        # A snapshot can overlap a change of the racing scene, and then shows a record twice.
        for tries_left in reversed(range(10 if self.is_racing else 1)):
            elements = self.desktop.require("snapshot", "--window", window)["elements"]
            for element in elements:
                self.targets.pop(element["ref"], None)
            try:
                self.targets.update(self.scenario.targets(elements, records))
                return
            except WrongView:
                if tries_left == 0:
                    raise

    def step(self, text: str) -> Outcome:
        if self.random.random() < 0.2 or not self.candidates(exists=True):
            self.look()
        if self.is_racing:
            # This pause keeps the commands from falling into step with the scene's changes.
            time.sleep(self.random.random() / 2)
        else:
            self.run_script(self.scenario.change(self.shown))
        gone = self.candidates(exists=False)[-8:]
        if not gone or self.random.random() > 0.25:
            gone = []
            if not self.candidates(exists=True):
                self.look()
        ref = self.random.choice(gone or self.candidates(exists=True))
        target = self.targets[ref]

        reply = self.desktop.run(target.command, ref, *[text] * (target.command == "fill"), "-q")
        evidence = self.gather_evidence(reply, target_exists=not gone)
        verdict, reason = (judge_target(target, reply, evidence) if self.is_racing
                           else judge(target, text, reply, evidence))
        self.forget_reprinted(ref, reply, verdict)
        return self.outcome(verdict, not gone,
                            f"{target.command} {target.control!r} of {target.record!r}: {reason}")

    def gather_evidence(self, reply: Reply, target_exists: bool) -> Evidence:
        desktop = self.desktop
        self.catch_up()
        results = desktop.take("did")
        arrived = bool(results)
        # A toolkit may run the handler after deskhand has replied.
        is_overdue = "code" not in reply and not desktop.await_line("hit|", 0)
        if is_overdue and desktop.await_line("hit|", 2):
            self.catch_up()
            results = desktop.take("did")
        due = desktop.take("due")
        if due and not results:
            if not desktop.await_line("did|", HANG_SECONDS):
                raise Hang("the scene's result never came")
            self.catch_up()
            results = desktop.take("did")
        committed = [fields[0] for fields in desktop.take("committed")]
        return Evidence(target_exists, desktop.take("hit"),
                        effect=results[0][0] if results else "unchanged",
                        is_late=due == [["late"]], arrived=arrived or not results,
                        committed=committed if self.scenario.commits_on_leaving else None)

    def forget_reprinted(self, ref: str, reply: Reply, verdict: Verdict) -> None:
        """A reply gives refs a new meaning when it shows a dialog or a control's new name."""
        printed = json.dumps(reply, ensure_ascii=False)
        target = self.targets[ref]
        for other in set(re.findall(r"\be\d+\b", printed)) - {ref}:
            self.targets.pop(other, None)
        names_another = any(record in printed for record in self.shown if record != target.record)
        if verdict not in (Verdict.DONE, Verdict.REFUSED_GONE) or names_another:
            del self.targets[ref]
