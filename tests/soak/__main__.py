"""Runs seeded random actions against hostile scenes, and fails if deskhand misses a limit.
docs/reference/benchmarks.md describes the method."""

import argparse
import os
import re
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from desktop import TOOLKITS, Desktop
from episode import ACTIONS_PER_EPISODE, Episode, Outcome, Player
from oracle import Verdict
from report import missed_limits, print_summary


def episode_named(name: str) -> Episode:
    match = re.fullmatch(r"(between|racing)-(\d+)", name)
    if not match:
        raise argparse.ArgumentTypeError("an episode has a name such as between-12 or racing-3")
    return Episode(match[1], int(match[2]))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    option = parser.add_argument
    option("--program", type=Path, default="build/linux/deskhand", help="the deskhand to test")
    option("--seed", type=int, default=1, help="decides all scenes and actions")
    option("--actions", type=int, default=20_000, help="with changes between commands")
    option("--racing", type=int, default=4_000, help="actions with changes during commands")
    option("--toolkit", action="append", choices=TOOLKITS, help="leave out the other toolkits")
    option("--episode", action="append", type=episode_named, help="run only this episode")
    option("--desktops", type=int, default=6 * len(os.sched_getaffinity(0)),
           help="how many run side by side")
    option("--sample", action="store_true",
           help="for a short run: fail on a share only if chance cannot explain it")
    option("--transcripts", type=Path, default="build/soak",
           help="the folder for the episodes that had a fault or a refusal")
    options = parser.parse_args()
    if not os.access(options.program, os.X_OK):
        parser.error(f"{options.program} is not a program")
    options.episodes = [each for each in options.episode or [
        Episode(mode, number)
        for mode, actions in (("between", options.actions), ("racing", options.racing))
        for number in range(-(-actions // ACTIONS_PER_EPISODE))
    ] if each.toolkit in (options.toolkit or TOOLKITS)]
    if not options.episodes or options.desktops < 1:
        parser.error("these options leave nothing to run")
    return options


class Soak:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.waiting: list[Episode] = list(options.episodes)
        self.outcomes: list[Outcome] = []
        self.desktops: Counter[str] = Counter()
        self.lock = threading.Lock()
        self.stopping = False

    def work(self) -> None:
        """Each new desktop takes the toolkit that has the most episodes left for each desktop."""
        while not self.stopping:
            with self.lock:
                left = Counter(each.toolkit for each in self.waiting)
                if not left:
                    return
                toolkit = max(left, key=lambda name: left[name] / (self.desktops[name] + 0.1))
                self.desktops[toolkit] += 1
            first = self.take_episode(toolkit)
            if first:
                self.use_desktop(first)
            with self.lock:
                self.desktops[toolkit] -= 1

    def take_episode(self, toolkit: str) -> Episode | None:
        with self.lock:
            episode = next((each for each in self.waiting if each.toolkit == toolkit), None)
            if episode:
                self.waiting.remove(episode)
            return episode

    def use_desktop(self, first: Episode) -> None:
        with tempfile.TemporaryDirectory(prefix="soak-", ignore_cleanup_errors=True) as folder:
            desktop = Desktop(self.options.program.resolve(), Path(folder), first.toolkit)
            try:
                desktop.start()
                episode: Episode | None = first
                while episode and self.play(desktop, episode):
                    episode = self.take_episode(first.toolkit)
            finally:
                desktop.stop()

    def play(self, desktop: Desktop, episode: Episode) -> bool:
        """Returns whether the desktop can go on to another episode."""
        verdicts = set()
        for outcome in Player(desktop, episode, self.options.seed).play():
            if self.stopping:
                return False
            verdicts.add(outcome.verdict)
            self.record(outcome)
        if verdicts - {Verdict.DONE, Verdict.REFUSED_GONE}:
            self.transcript_of(episode).write_text("\n".join(desktop.transcript) + "\n", "utf-8")
        return not verdicts & {Verdict.HANG, Verdict.BROKEN}

    def transcript_of(self, episode: Episode) -> Path:
        return Path(self.options.transcripts, f"seed-{self.options.seed}-{episode}.txt")

    def record(self, outcome: Outcome) -> None:
        episode = outcome.episode
        with self.lock:
            if outcome.verdict not in (Verdict.DONE, Verdict.REFUSED_GONE, Verdict.REFUSED):
                print(f"\n{outcome.verdict.value.upper()}: {outcome.explanation}",
                      f"{episode.toolkit}, {'traced' if episode.traced else 'not traced'}, "
                      f"{outcome.scene}",
                      f"Repeat it with --seed {self.options.seed} --episode {episode}. "
                      f"The whole exchange is in {self.transcript_of(episode)}.",
                      *(line[:600] for line in outcome.exchange if "scene< on " not in line),
                      sep="\n    ", flush=True)
            outcome.exchange.clear()
            self.outcomes.append(outcome)
            if len(self.outcomes) % 1000 == 0:
                print(f"{len(self.outcomes):,} actions", file=sys.stderr)


def main() -> int:
    options = parse_options()
    options.transcripts.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    soak = Soak(options)
    start = time.monotonic()
    broke_off = False
    with ThreadPoolExecutor(options.desktops) as pool:
        try:
            for worker in as_completed([pool.submit(soak.work) for _ in range(options.desktops)]):
                worker.result()
        except KeyboardInterrupt:
            print("Interrupted. The desktops are being stopped.", file=sys.stderr)
        except Exception:
            # The figures of the actions that have run are still worth printing.
            traceback.print_exc()
            broke_off = True
        soak.stopping = True
    print_summary(soak.outcomes)
    missed = missed_limits(soak.outcomes, options.sample)
    planned = len(options.episodes) * ACTIONS_PER_EPISODE
    if broke_off or len(soak.outcomes) < planned:
        missed.append(f"the run is incomplete, with {len(soak.outcomes):,} of {planned:,} actions")
    seconds = time.monotonic() - start
    print(f"\nSeed {options.seed}, {len(soak.outcomes):,} actions, {seconds:.0f} s.")
    print("\n".join("MISSED: " + line for line in missed) or "Every limit holds.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
