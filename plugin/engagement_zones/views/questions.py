"""Commands that change nothing, and the results of those that do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

from ..rules import declaring, fire, gate, moves, placement
from ..rules.geometry import Point
from ..rules.outcome import Move, Outcome
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from ..rules.rulebook import Rule, anyone, gms
from . import bands, table_view
from .desk import desk
from .fire import line_data, line_of_fire, range_check
from .interrupt import interrupt
from .menu import menu
from .placement import placement_panel
from .planner import planner
from .settings_form import settings_form
from .tracker import tracker
from .viewer import Data, Viewer
from .widgets import panel

PANELS: Mapping[str, Rule] = {
    "settings": Rule(settings_form, anyone, fact=True),
    "engage": Rule(bands.engage, anyone),
    "stuck": Rule(bands.stuck, anyone),
    "party": Rule(bands.party),
    "planner": Rule(planner),
    "interrupt": Rule(interrupt, anyone),
    "tracker": Rule(tracker, anyone),
    "line_of_fire": Rule(line_of_fire, anyone),
    "range": Rule(range_check, anyone),
    "placement": Rule(placement_panel, gms),
    "desk": Rule(desk, gms),
    "reveal": Rule(bands.reveal, gms),
    "exposed": Rule(bands.exposed, gms),
    "end_fight": Rule(bands.end_fight, gms),
}
_WANTS = {name: set(signature(rule.run).parameters) for name, rule in PANELS.items()}


def ask(viewer: Viewer, name: str, args: Mapping[str, Any]) -> Data:
    return _run(viewer, QUESTIONS[name], args)


def _run(viewer: Viewer, rule: Rule, args: Mapping[str, Any]) -> Data:
    answer: Data = rule.run(viewer, **gate.admit(viewer.table, viewer.by, rule, args))
    return answer


def _panel(viewer: Viewer, **args: Any) -> Data:
    name, values = args.pop("panel"), args.pop("values")
    # What only the page knows (its targets, peers without the shim) goes to the panels that ask for it.
    values = {**values, **{key: value for key, value in args.items() if key in _WANTS[name]}}
    for key in ("target", "opposing"):
        if key in values and not viewer.find(values[key]):
            del values[key]
    try:
        return _run(viewer, PANELS[name], values)
    except Refusal:
        # Its token has gone, the user's role has changed or the rules are off: the panel has nothing left to show.
        return panel("band", "", [], over=True)


def _menu(viewer: Viewer, token: str, aimed_at: Sequence[str] = ()) -> Data:
    if not viewer.table.settings.enabled:
        return {"entries": []}
    return {"entries": menu(viewer, gate.find_token(viewer.table, viewer.by, token), aimed_at)}


def _plan(viewer: Viewer, **args: Any) -> Data:
    plan = moves.plan(viewer.table, viewer.by, **args)
    return {"move": move_data(viewer, plan.move), "allowance_m": plan.allowance_m}


def _lines(viewer: Viewer, token: Token, targets: Sequence[Token]) -> Data:
    return {"lines": [line_data(viewer, found) for found in fire.lines(viewer.table, token, targets)]}


def _within(viewer: Viewer, at: Point, radius_m: float) -> Data:
    return {"tokens": [token.id for token in viewer.seen(declaring.within(viewer.table, at, radius_m))]}


def _readout(viewer: Viewer, token: Token, opposing: Token) -> Data:
    found, settings = placement.readout(viewer.table, token, opposing), viewer.table.settings
    return {
        "distance_m": found.distance_m,
        "modifier": found.modifier,
        "situations": [{"name": name, "note": note} for name, note in settings.modifiers.situations],
        "distances": [{"name": name, "distance_m": length_m} for name, length_m in settings.distances],
    }


def _question(run: Callable[..., Data], *, always: bool = False) -> Rule:
    return replace(Rule(run, anyone), fact=always, keeps_ids=always)


QUESTIONS: Mapping[str, Rule] = {
    "view": _question(table_view.view, always=True),
    "menu": _question(_menu, always=True),
    "panel": _question(_panel, always=True),
    "plan": _question(_plan),
    "line_of_fire": _question(_lines),
    "within": _question(_within),
    "readout": _question(_readout),
}


def move_data(viewer: Viewer, move: Move) -> Data:
    return {
        "token": viewer.id_if_seen(move.token),
        "kind": move.kind,
        "status": move.status,
        "end": move.path.end,
        "walked_m": round(move.path.length_m, 9),
    }


def result(viewer: Viewer, name: str, outcome: Outcome) -> Data:
    table = viewer.table
    if name == "settings":
        return {"values": table.settings.values, "warnings": table.settings.warnings}
    found: Data = {}
    if (move := outcome.move) and (name == "move" or name == "drop" or viewer.find(move.token)):
        found["move"] = move_data(viewer, move)
    if name in ("move", "drop"):
        enemies = declaring.engageable(table, table.tokens[outcome.arrived.id]) if outcome.arrived else []
        found["engage"] = [token.id for token in viewer.seen(enemies)]
    return found
