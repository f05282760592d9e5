"""The command vocabulary. docs/commands.md is generated from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from ..rules.pieces import ROLES, STATES
from ..rules.refusal import Refusal
from . import files
from .kinds import (
    Audience,
    Blob,
    Count,
    Figure,
    Flag,
    Id,
    Many,
    Name,
    Number,
    Override,
    Party,
    Point,
    Sheet,
    Whole,
    extent,
    length,
    load,
    one_of,
    shape,
)
from .panels import PANEL_VALUES


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    args: Mapping[str, Any]


def _id() -> Id:
    return Id(required=True)


def _on() -> Flag:
    return Flag(required=True)


def _zone() -> Whole:
    return Whole(required=True)


def _roster() -> dict[str, Any]:
    return {
        "npc": Flag(),
        "party": Party(allow_none=True),
        "owner": Id(allow_none=True),
        "hidden_from": Audience(),
        "heads": Override(least=1),
        "movement_m": Override(least=0, unit="m"),
    }


def _walk() -> dict[str, Any]:
    path = Many(Point(), "corners", required=True)
    return {"token": _id(), "path": path, "kind": Name(allow_none=True), "unstoppable": Flag()}


FACTS: Mapping[str, Schema] = {
    "settings": shape(
        "Changes the settings given. Result: `{values, warnings}`.",
        values=fields.Dict(keys=Name(), required=True),
    ),
    "import_settings": shape("As `settings`, from an exported file in Base64.", file=Blob(required=True)),
    "user": shape(
        "Adds or changes a user. `online` exists only in a replay.",
        user=_id(),
        role=one_of(*ROLES),
        online=Flag(),
        name=Name(),
    ),
    "hand_over": shape("Makes `user` a GM and the sender a player.", user=_id()),
    "token": shape(
        "Adds a token, or changes the keys given. A changed `at` is a free drop. "
        "`start` (a side) and `copy_of` count only when the token is new.",
        token=_id(),
        at=Point(),
        name=Name(),
        size=length(),
        sheet=Sheet(),
        buffs=Many(Name(), "sheet_fields"),
        start=fields.Nested(shape(npc=Flag(), party=Party())),
        copy_of=Id(),
        **_roster(),
    ),
    "roster": shape("Changes many tokens at once.", tokens=Many(Id(), required=True), out_of_play=Flag(), **_roster()),
    "remove": shape("Deletes a token. With `keep`, its side and owner await its return.", token=_id(), keep=Flag()),
    "table": shape("The table's size in cells, from 0,0.", width=extent(required=True), height=extent(required=True)),
    "restore": shape("Replaces the fight and the settings with those of `save`.", save=Blob(required=True)),
    "turn": shape(
        "Ends the current turn and starts another (R1).", round=Count(required=True), token=Id(allow_none=True)
    ),
    "tick": shape("Advances a replay's clock. Result: `{move}` if that ended a wait.", seconds=length(required=True)),
    "drop": shape(
        "A user lets go of a token (M10). With `ghost`, the host's picture has not moved. Result: `{engage, move?}`.",
        token=_id(),
        at=Point(required=True),
        free=Flag(),
        ghost=Flag(),
    ),
}

RULE_COMMANDS: Mapping[str, Schema] = {
    "declare": shape("Engages an enemy (D1).", token=_id(), target=_id()),
    "join": shape("A bystander joins its zone (D4).", token=_id(), zone=Whole(allow_none=True)),
    "leave": shape("A member leaves its zone (D5).", token=_id()),
    "out_of_play": shape("Takes a token out of play, or back (D6).", token=_id(), on=_on()),
    "state": shape("Sets or clears a state.", token=_id(), state=one_of(*STATES, required=True), on=_on()),
    "grab": shape("Grabs an enemy (G1).", token=_id(), target=_id()),
    "release": shape("Frees the captive `token` (G4).", token=_id()),
    "ride": shape("Mounts, or with null dismounts (G5).", token=_id(), mount=Id(required=True, allow_none=True)),
    "notice": shape("Gives or withdraws notice to leave (M8).", token=_id(), on=_on()),
    "move": shape("Walks through the corners of `path`. Result: `{move, engage}`.", **_walk()),
    "answer": shape(
        "Interrupts at `along_m`, or with no tokens passes (I7). Result: `{move}` if that ended the wait.",
        tokens=Many(Id(), required=True),
        along_m=Figure(allow_none=True),
        zone=Whole(allow_none=True),
    ),
    "decide": shape("Ends the wait with the answers so far (I6). Result: `{move}`."),
    "cancel": shape("Ends the wait with no interrupt (I6). Result: `{move}`."),
    "next_turn": shape(
        "Ends the turn that `round` and `after` name, and starts the next or that of `token`.",
        round=Whole(required=True),
        after=Id(allow_none=True),
        token=Id(),
    ),
    "stop_turns": shape("Stops the tracker."),
    "turn_order": shape(
        "Moves a token ahead of another, or with null to the end.",
        token=_id(),
        before=Id(required=True, allow_none=True),
    ),
    "pick": shape("Has the dice bot choose who is hit (L6).", token=_id(), target=_id()),
    "place": shape(
        "Initial placement (P1). The tokens in `stay` are not moved.",
        token=_id(),
        opposing=_id(),
        distance_m=length(required=True),
        bearing=Figure(required=True),
        stay=Many(Id()),
    ),
    "announce": shape(
        "Posts the distance and its modifiers (P4).", token=_id(), opposing=_id(), situations=Many(Name(), "table_rows")
    ),
    "shape": shape("Reshapes a zone (Z9).", zone=_zone(), shape=one_of("circle", "square", required=True)),
    "capacity": shape(
        "Sets a capacity, or with null clears it (Z9).", zone=_zone(), capacity=Number(required=True, allow_none=True)
    ),
    "dissolve": shape("Ends a zone (Z9).", zone=_zone()),
    "end_fight": shape("Ends turns, zones, notices and holds, and takes `tokens` out of play.", tokens=Many(Id())),
    "undo": shape("Takes back the last step (V5). With `step`, only if that is its number.", step=Whole()),
    "redo": shape("Takes back an undo.", step=Whole()),
}

QUESTIONS: Mapping[str, Schema] = {
    "view": shape("The table as the user sees it."),
    "menu": shape(
        "A token's menu: `{entries}`. `aimed_at` holds the user's targets.", token=_id(), aimed_at=Many(Id(), "targets")
    ),
    "plan": shape("What `move` would do (M11): `{move, allowance_m}`.", **_walk()),
    "line_of_fire": shape(
        "`{lines: [{target, distance_m, zones, blockers, candidates}]}`, with null for what the user cannot see.",
        token=_id(),
        targets=Many(Id(), "targets", required=True),
    ),
    "within": shape("`{tokens}` within a radius (D8).", at=Point(required=True), radius_m=length(required=True)),
    "readout": shape("`{distance_m, modifier, situations, distances}` (P4).", token=_id(), opposing=_id()),
    "save": shape("`{save}`: the fight and the settings as text, for `restore`. GM only."),
    "panel": shape(
        "A panel for the shim to draw. Its names and values are not public.",
        panel=one_of(*PANEL_VALUES, required=True),
        values=fields.Dict(load_default=dict),
        aimed_at=Many(Id(), "targets"),
        strangers=Many(Name(), "users"),
    ),
}

COMMANDS = {**FACTS, **RULE_COMMANDS, **QUESTIONS}


def read(message: Mapping[str, Any]) -> Command:
    keys = dict(message)
    name = keys.pop("do", None)
    if not isinstance(name, str) or name not in COMMANDS:
        cause = "Missing data for required field." if name is None else f"Unknown command {str(name)[:50]!r}."
        raise Refusal("bad_command", "field", field="do", cause=cause)
    args = load(COMMANDS[name], keys)
    match name:
        case "import_settings":
            return Command("settings", {"values": files.read_settings(args["file"])})
        case "restore":
            return Command(name, {"saved": files.read_save(args["save"])})
        case "panel":
            args["values"] = load(PANEL_VALUES[args["panel"]], args["values"])
    return Command(name, args)
