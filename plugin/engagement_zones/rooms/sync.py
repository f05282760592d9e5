"""The chosen shim's report on the host, taken as the commands that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..protocol.commands import Command
from ..rules.facts import HOST_FACTS
from ..rules.outcome import Actor, event
from ..rules.refusal import Refusal
from ..views import chat, effects, scale
from ..views.viewer import Data, Viewer
from .commands import Performed, perform, succeeded
from .record import Record, Seat

_NEEDS_GM = frozenset({"scale", "turn", "down", "users", "badges"})


def synced(record: Record, seat: Seat, report: Mapping[str, Any], now: float) -> tuple[Record, Data]:
    """A token that is refused does not hold up the others. The reply is the first such refusal."""
    if report.get("done"):
        record = _acknowledged(record, record.viewer(seat, now), set(report["done"]))
    if seat is not record.chosen and report.keys() - {"done"}:
        raise Refusal("not_allowed", "gm")
    if record.role(seat) != "gm" and report.keys() & _NEEDS_GM:
        raise Refusal("not_allowed", "player")
    reply = succeeded({})
    if "scale" in report:
        record = _rescaled(record, report["scale"], now)
    awaited = {effect.get("token") for effect in record.effects}
    for command in _facts(record.viewer(seat, now), report, awaited):
        outcome = perform(record.viewer(seat, now), command, record.voice)
        record = record.after(outcome)
        # A player's shim reports the tokens that are hidden from it too, and must not learn which those are.
        if outcome.refusal and outcome.refusal.code != "unknown_token" and reply["ok"]:
            reply = outcome.reply
    for move in report.get("moved", ()):
        token = record.viewer(seat, now).find(move["token"])
        if token and token.id not in awaited and token.at != move["at"]:
            record = _dropped_by_somebody(record, move, now)
    for fall in report.get("down", ()):
        record = _stated(record, Command("state", {**fall, "state": "down"}), now)
    if turn := report.get("turn"):
        record = _turned(record, turn["round"], turn.get("token"), now)
    # Last, so that nobody is let in before what is hidden from them is known.
    return _with_accounts(record, seat, report, now), reply


def _stated(record: Record, command: Command, now: float) -> Record:
    """The host's word is no step to undo: the host would still say it."""
    old = record.fight
    done = perform(Viewer(old, Actor(None, "gm", now), record.voice.language), command, record.voice)
    if done.fight.past is not old.past:
        done = replace(done, fight=replace(old, table=done.fight.table))
    return record.after(done)


def _rescaled(record: Record, given: Mapping[str, Any], now: float) -> Record:
    settings = record.fight.table.settings
    if settings.changed(given) == settings:
        return record
    return _stated(record, Command("settings", {"values": scale.rescaled(settings, given)}), now)


def _turned(record: Record, round: int, token: str | None, now: float) -> Record:
    """Each whole report repeats the turn, and must not end it."""
    table = record.fight.table
    token = token if round and token in table.tokens else None
    if (round, token) == (table.turns.round, table.turns.token):
        return record
    return _stated(record, Command("turn", {"round": round, "token": token}), now)


def _with_accounts(record: Record, seat: Seat, report: Mapping[str, Any], now: float) -> Record:
    old, accounts = record, record.accounts
    if not accounts.badges:
        return record
    for each in report.get("users", ()):
        known = record.fight.table.users.get(each["user"])
        if not known or (known.role, known.name) != (each["role"], each["name"]):
            record = _stated(record, Command("user", {key: each[key] for key in ("user", "role", "name")}), now)
    if "users" in report:
        accounts = accounts.listing(report["users"], seat.user)
    for each in report.get("badges", ()):
        accounts = accounts.vouching(each["badge"], each["user"])
    if record is old and accounts == old.accounts:
        return old
    vouched, table = set(accounts.badges.values()), record.fight.table
    seats = (each for each in record.seats if each.user in vouched and accounts.admits(table, each.user))
    return replace(record, accounts=accounts).with_seats(seats)


def _acknowledged(record: Record, viewer: Viewer, done: set[int]) -> Record:
    """A shim that has just lost the job may still say what it has done, but only of what it may see."""
    done &= {effect["id"] for effect in effects.seen_by(viewer, record.effects)}
    if not done or viewer.by.role == "spectator" or viewer.movable is not None:
        return record
    return replace(record, effects=tuple(effect for effect in record.effects if effect["id"] not in done))


def _facts(viewer: Viewer, report: Mapping[str, Any], awaited: set[Any]) -> Iterator[Command]:
    gone = set(report.get("removed", ()))
    if "present" in report:
        gone |= viewer.table.tokens.keys() - set(report["present"])
    yield from (Command("remove", {"token": each, "keep": True}) for each in viewer.table.tokens if each in gone)
    if "table" in report and viewer.table.bounds != (report["table"]["width"], report["table"]["height"]):
        yield Command("table", report["table"])
    for facts in report.get("tokens", ()):
        # Until its `place` is done, the host's position is the old one.
        args = {key: value for key, value in facts.items() if key != "at" or facts["token"] not in awaited}
        if facts["token"] in gone or not _is_known(viewer, args):
            yield Command("token", args)


def _is_known(viewer: Viewer, facts: Mapping[str, Any]) -> bool:
    """Most of a whole report is no news, and must cost neither a write nor a round of updates."""
    token, keys = viewer.find(facts["token"]), facts.keys() - {"token", "start", "copy_of"}
    if not token or not (viewer.by.is_gm or keys <= HOST_FACTS):
        return False
    return all(getattr(token, key) == facts[key] for key in keys)


def _dropped_by_somebody(record: Record, move: Mapping[str, Any], now: float) -> Record:
    """They run no shim, so only chat can tell them why their token went back."""
    viewer = Viewer(record.fight, Actor(None, "player", now), record.voice.language)
    outcome = perform(viewer, Command("drop", move), record.voice)
    record = record.after(outcome)
    if not outcome.refusal:
        return record
    why = event("put_back", token=viewer.table.tokens[move["token"]], refusal=outcome.refusal)
    line = chat.line(chat.public(record.fight, record.voice.language), why)
    return record.after(Performed(record.fight, {}, [line] if line else []))
