"""Judges one action by comparing deskhand's reply with the scene's own log."""

import json
from dataclasses import dataclass
from enum import Enum

from desktop import Reply
from scenario import Target


class Verdict(Enum):
    DONE = "done"
    REFUSED_GONE = "refused, target gone"
    REFUSED = "refused"
    WRONG_TARGET = "wrong target"
    FALSE_EFFECT = "false effect"
    HANG = "hang"
    BROKEN = "broken reply"


@dataclass(frozen=True)
class Evidence:
    """What the scene logged. scenario.py describes the lines."""

    target_exists: bool
    hits: list[list[str]]
    # The handler's result, or "unchanged" if the handler has no result.
    effect: str = "unchanged"
    is_late: bool = False
    # The result was there when the command had ended.
    arrived: bool = True
    # The texts that the field committed, if the field commits on leaving.
    committed: list[str] | None = None


def judge_target(target: Target, reply: Reply, evidence: Evidence) -> tuple[Verdict, str]:
    """Judges where the action went, and whether the reply admits that it was sent."""
    for control, record, *_ in evidence.hits:
        if (control, record) != (target.control, target.record):
            return Verdict.WRONG_TARGET, f"it reached {control!r} of {record!r}"
    if "code" in reply:
        if evidence.hits:
            return Verdict.FALSE_EFFECT, f"it failed with {reply['code']}, but its handler ran"
        verdict = Verdict.REFUSED if evidence.target_exists else Verdict.REFUSED_GONE
        return verdict, f"{reply['code']}: {reply['error']}"
    if not evidence.hits:
        return Verdict.FALSE_EFFECT, f"it said {reply.get('effect')}, but no handler ran"
    if target.command != "fill" and len(evidence.hits) > 1:
        return Verdict.FALSE_EFFECT, f"its handler ran {len(evidence.hits)} times"
    return Verdict.DONE, ""


def judge(target: Target, text: str, reply: Reply, evidence: Evidence) -> tuple[Verdict, str]:
    """`text` is the text of a `fill`. A stated doubt counts as a refusal."""
    verdict, reason = judge_target(target, reply, evidence)
    if verdict != Verdict.DONE:
        return verdict, reason
    said = reply.get("effect")
    if said == "pending":
        return Verdict.REFUSED, "it said pending"
    if target.command == "fill":
        if evidence.hits[-1][2] != text:
            return Verdict.FALSE_EFFECT, f"the field has {evidence.hits[-1][2]!r}"
        if evidence.committed is not None and text not in evidence.committed:
            if reply.get("committed") is False:
                return Verdict.REFUSED, "it said that it left the edit open"
            return Verdict.FALSE_EFFECT, "the program never got the value"
    if evidence.is_late and said == "unchanged":
        if "wait" not in json.dumps(reply):
            return Verdict.FALSE_EFFECT, "it said unchanged of a late result, without naming `wait`"
    elif said != evidence.effect:
        return Verdict.FALSE_EFFECT, f"it said {said}, and the truth is {evidence.effect}"
    elif not evidence.arrived:
        return Verdict.FALSE_EFFECT, f"it said {said} before the result had come"
    return Verdict.DONE, ""
