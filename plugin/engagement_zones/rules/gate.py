"""The one gate that every change passes: who asks, whether they may, the rule, then settling and history."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from . import sight, waits
from .outcome import Actor, Outcome
from .pieces import Token, Zone
from .refusal import Refusal
from .rulebook import RULES, Rule
from .settling import settle
from .table import Table
from .undo import STEPS_KEPT, Fight, Step, recorded, reverted

_TOKEN_KEYS = ("token", "target", "mount", "opposing", "before")
_TOKEN_LIST_KEYS = ("tokens", "targets", "stay")


def apply(fight: Fight, by: Actor, name: str, args: Mapping[str, Any]) -> tuple[Fight, Outcome]:
    """The fight after a command, and the command's outcome with the settled table."""
    before, outcome = fight.table, attempt(fight, by, name, args)
    # A loaded fight shares only its numbers with the one that it replaces, so none of its zones has shrunk.
    table = waits.without_stale_wait(settle(outcome.table if name == "restore" else before, outcome.table))
    outcome = replace(outcome, table=table, events=outcome.events if table.settings.enabled else ())
    if name == "restore":
        return Fight(table, steps_made=fight.steps_made), outcome
    if name in ("undo", "redo"):
        fight = _stepped(fight, table, forward=name == "redo")
    else:
        fight = _noted(fight, name, args, outcome)
    if before.wait and not table.wait:
        fight = replace(fight, past=tuple(step for step in fight.past if not step.waiting))
    return fight, outcome


def attempt(fight: Fight, by: Actor, name: str, args: Mapping[str, Any]) -> Outcome:
    """All of a command that can refuse. Menus call this too, so an enabled entry succeeds (V4)."""
    rule = RULES[name]
    outcome: Outcome = rule.run(fight.table, **admit(fight.table, by, rule, args))
    if name not in ("undo", "redo"):
        return outcome
    steps = fight.future if name == "redo" else fight.past
    if not steps:
        raise Refusal(f"nothing_to_{name}")
    if args.get("step", steps[-1].number) != steps[-1].number:
        raise Refusal("step_passed")
    return Outcome(reverted(fight.table, steps[-1]))


def admit(table: Table, by: Actor, rule: Rule, args: Mapping[str, Any]) -> dict[str, Any]:
    """The refusals that come before any rule's own, in their fixed order. Gives the arguments for `rule.run`."""
    if not rule.allows(table, by, args):
        raise Refusal("not_allowed", by.role)
    if not rule.fact and not table.settings.enabled:
        raise Refusal("disabled")
    found = {**args, "by": by} if rule.wants_actor else dict(args)
    if rule.keeps_ids:
        return found
    for key, value in args.items():
        if key in _TOKEN_KEYS and value is not None:
            found[key] = find_token(table, by, value)
        elif key in _TOKEN_LIST_KEYS:
            found[key] = [find_token(table, by, each) for each in value]
    if args.get("zone") is not None:
        found["zone"] = _find_zone(table, by, args["zone"])
    return found


def find_token(table: Table, by: Actor, token_id: str) -> Token:
    token = table.tokens.get(token_id)
    if token is None or not sight.sees(by, token):
        raise Refusal("unknown_token")
    return token


def _find_zone(table: Table, by: Actor, number: int) -> Zone:
    zone = table.zones.get(number)
    if zone is None or not sight.sees_zone(table, by, zone):
        raise Refusal("unknown_zone", zone=number)
    return zone


def _noted(fight: Fight, name: str, args: Mapping[str, Any], outcome: Outcome) -> Fight:
    """Adds the command to the history if it is a step (V5)."""
    move, table = outcome.move, outcome.table
    is_step = not RULES[name].fact or outcome.is_step or move is not None
    if is_step or name == "drop":
        blank = Step(fight.steps_made + 1, "move" if move else name, move.token if move else args.get("token"))
        step = recorded(blank, fight.table, table)
        if not step.is_empty and (is_step or step.parts_tokens):
            return Fight(table, (*fight.past, step)[-STEPS_KEPT:], (), step.number)
    return replace(fight, table=table)


def _stepped(fight: Fight, table: Table, *, forward: bool) -> Fight:
    source, sink = (fight.future, fight.past) if forward else (fight.past, fight.future)
    back = recorded(replace(source[-1], number=fight.steps_made + 1), fight.table, table)
    source, sink = source[:-1], sink if back.is_empty else (*sink, back)
    return Fight(table, *((sink, source) if forward else (source, sink)), back.number)
