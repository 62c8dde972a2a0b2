"""Counts the outcomes, and compares them with the limits."""

from collections import Counter
from math import exp, lgamma, log

from desktop import TOOLKITS
from episode import Outcome
from oracle import Verdict

MAX_REFUSED = 0.02
MAX_RACE_LOST = 0.005
# A short run fails on a share only if a product at the limit would do as badly this rarely.
CHANCE_OF_FALSE_ALARM = 1e-6


def chance_of_at_least(count: int, total: int, share: float) -> float:
    """Returns the upper tail of the binomial distribution."""
    return sum(exp(lgamma(total + 1) - lgamma(k + 1) - lgamma(total - k + 1)
                   + k * log(share) + (total - k) * log(1 - share))
               for k in range(count, total + 1))


def count_of(outcomes: list[Outcome], verdict: Verdict) -> int:
    return sum(each.verdict == verdict for each in outcomes)


def refusals(outcomes: list[Outcome]) -> tuple[int, int]:
    return count_of(outcomes, Verdict.REFUSED), sum(each.target_exists for each in outcomes)


def as_share(count: int, total: int) -> str:
    return f"{count:,} of {total:,} ({count / max(total, 1):.2%})"


def in_mode(outcomes: list[Outcome], mode: str) -> list[Outcome]:
    return [each for each in outcomes if each.episode.mode == mode]


def by_tracing(outcomes: list[Outcome]) -> dict[str, list[Outcome]]:
    return {name: [each for each in outcomes if each.episode.traced == traced]
            for name, traced in (("Not traced", False), ("Traced", True))}


def print_table(heading: str, outcomes: list[Outcome]) -> None:
    groups = {name: [each for each in outcomes if each.episode.toolkit == name]
              for name in TOOLKITS} | by_tracing(outcomes) | {"All": outcomes}
    print(f"\n| {heading} | Wrong targets | False effects | Hangs | Broken replies "
          "| Refused, of those whose target exists |\n|---|---|---|---|---|---|")
    for name, group in groups.items():
        if group:
            counts = (count_of(group, verdict)
                      for verdict in (Verdict.FALSE_EFFECT, Verdict.HANG, Verdict.BROKEN))
            print(f"| {name}", as_share(count_of(group, Verdict.WRONG_TARGET), len(group)), *counts,
                  as_share(*refusals(group)), sep=" | ", end=" |\n")


def print_summary(outcomes: list[Outcome]) -> None:
    kinds = Counter((each.verdict.value, str(each.episode), each.episode.toolkit, each.scene)
                    for each in outcomes
                    if each.verdict not in (Verdict.DONE, Verdict.REFUSED_GONE))
    if kinds:
        print("\nThe episodes with the most faults and refusals:")
    for (verdict, episode, toolkit, scene), count in kinds.most_common(30):
        print(f"{count:4} {verdict}: {episode}, {toolkit}, {scene}")
    for mode, heading in (("between", "Changes between commands"),
                          ("racing", "Changes during commands")):
        if in_mode(outcomes, mode):
            print_table(heading, in_mode(outcomes, mode))


def missed_limits(outcomes: list[Outcome], is_sample: bool) -> list[str]:
    between, racing = in_mode(outcomes, "between"), in_mode(outcomes, "racing")
    missed = [f"{verdict.value}: {count_of(group, verdict)}" for verdict, group in (
        (Verdict.WRONG_TARGET, between), (Verdict.FALSE_EFFECT, between),
        (Verdict.HANG, outcomes), (Verdict.BROKEN, outcomes)) if count_of(group, verdict)]
    shares = [("refused", *refusals(between), MAX_REFUSED)]
    shares += [(f"another record in a race ({name.lower()})",
                count_of(group, Verdict.WRONG_TARGET), len(group), MAX_RACE_LOST)
               for name, group in by_tracing(racing).items()]
    for name, count, total, limit in shares:
        if count and count >= limit * total and (
                not is_sample or chance_of_at_least(count, total, limit) < CHANCE_OF_FALSE_ALARM):
            missed.append(f"{name}: {as_share(count, total)}, and the limit is {limit:.1%}")
    if racing and not count_of(racing, Verdict.DONE):
        missed.append("no action in a race reached its target")
    return missed
