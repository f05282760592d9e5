"""Tells a guest, who has no menus or bands, what has happened to their token and what they can type next."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..i18n.translator import LANGUAGES, has_message
from ..protocol.replies import ChatEffect
from ..rules import chat_details, declaring, guests, interrupt_advice, turn_order
from ..rules.actors import Actor
from ..rules.errors import Refusal
from ..rules.model import InterruptReport, Token, UserId, Wait
from ..rules.outcome import Outcome
from ..rules.phrases import Concatenation, Length, Phrase, phrase
from ..rules.table import Table
from ..rules.visibility import ChatVisibility
from ..storage.room_state import ChatOptions
from ..views import chat


def explain(refusal: Refusal) -> Phrase:
    """Returns a refusal's message for chat. Where the ordinary one points to a menu, `typed-<key>` replaces it."""
    key = f"typed-{refusal.phrase.key}"
    return Phrase(key, refusal.phrase.values) if has_message(LANGUAGES[0], key) else refusal.phrase


def after_refused_drop(
    table: Table, token: Token, refusal: Refusal, actor: Actor, options: ChatOptions
) -> list[ChatEffect]:
    """Returns the line that says why a token has been put back."""
    if not ChatVisibility(table).sees(token):
        return []
    # A leader that names no guest passes on no chat commands either.
    reason = explain(refusal) if actor.user else refusal.phrase
    parts = [phrase("chat-put_back", token=token, refusal=reason)]
    if actor.user and reason != refusal.phrase:
        parts += _how_to_speak(table, actor.user, token)
    return [chat.answer(table, [_joined(parts)], options, to=actor.user)]


def after_change(before: Table, outcome: Outcome, actor: Actor, options: ChatOptions) -> list[ChatEffect]:
    """Returns the lines for the guests who have moved, are asked to interrupt, or have been given the turn."""
    table = outcome.table
    if not table.settings.enabled:
        return []
    hints = [*_for_mover(before, outcome, actor), *_for_interrupters(before, table), *_for_failures(outcome)]
    hints += [*_for_turn(before, table), *_for_phase(before, table)]
    return [chat.answer(table, [_joined(parts)], options, to=guest) for guest, parts in hints if parts]


def after_guests_changed(
    table: Table, before: Iterable[str], after: Iterable[str], options: ChatOptions
) -> list[ChatEffect]:
    """Returns a line for the guests who have come to share a name, and so count as one."""
    if not table.settings.enabled:
        return []
    old, new = Counter(map(guests.id_for, before)), Counter(map(guests.id_for, after))
    shared = [guest for guest, count in new.items() if count > max(old[guest], 1)]
    return [chat.answer(table, [phrase("hint-same_name")], options, to=guest) for guest in shared]


Hints = Iterator[tuple[UserId, list[Phrase]]]


def _for_mover(before: Table, outcome: Outcome, actor: Actor) -> Hints:
    table, move = outcome.table, outcome.move
    guest = before.wait.guest if before.wait and move else actor.user
    moved = outcome.arrived.id if outcome.arrived else move.token if move else None
    if not moved or not guest or not guests.is_present(table, guest):
        return
    visibility = ChatVisibility(table)
    token = visibility.find(moved)
    if token is None:
        return
    parts = []
    if move and move.status in ("waiting", "short", "blocked"):
        ending = "wall" if move.is_blocked_by_wall else move.status
        parts.append(phrase(f"hint-{ending}", token=token, distance=Length(move.path.length_m)))
    if not table.wait and token.zone is None:
        enemies = visibility.visible(declaring.engageable_enemies(table, token))
        zones = [zone for zone in table.zones_of(token) if visibility.sees_zone(zone)]
        if enemies:
            parts += [phrase("hint-engage", token=token, target=enemies[0]), *_how_to_speak(table, guest, token)]
        elif zones:
            parts += [phrase("hint-join", token=token, zone=zones[0].id), *_how_to_speak(table, guest, token)]
    yield guest, parts


def _for_interrupters(before: Table, table: Table) -> Hints:
    wait = table.wait
    if not wait or (before.wait and before.wait.route == wait.route):
        return
    for guest in dict.fromkeys(offer.answerer for offer in wait.offers if guests.is_guest(offer.answerer)):
        yield guest, list(_question(table, wait, guest))


def _question(table: Table, wait: Wait, guest: UserId) -> Iterator[Phrase]:
    mine = [offer for offer in wait.offers if offer.answerer == guest]
    offers = interrupt_advice.suggested_offers(mine)
    advice = interrupt_advice.Advice(ChatVisibility(table), wait, mine, offers)
    low, high = advice.stretches[0]
    if advice.heads_needed > 1:
        heads, possible = advice.heads_at(advice.suggested_place())
        yield phrase("interrupt-heads", needed=advice.heads_needed, heads=heads, possible=possible)
    yield phrase(
        "hint-interrupt",
        mover=table.tokens[wait.route.mover],
        tokens=[table.tokens[offer.token] for offer in offers],
        low=Length(low),
        high=Length(high),
        seconds=round(wait.seconds or 0),
    )


def _for_failures(outcome: Outcome) -> Hints:
    table, report = outcome.table, outcome.report
    # With `chat_detail`, everybody is told.
    if isinstance(report, InterruptReport) and not table.settings.chat_detail:
        for failure in report.failures:
            if guests.is_present(table, failure.answerer):
                reason = interrupt_advice.describe_failure(ChatVisibility(table), table.tokens[report.token], failure)
                yield failure.answerer, [reason]


def _for_phase(before: Table, table: Table) -> Hints:
    side, visibility = turn_order.acting_side(table), ChatVisibility(table)
    if not side or (before.turns.round, before.turns.side) == (table.turns.round, side):
        return
    owners = dict.fromkeys(token.owner for token in visibility.visible(turn_order.waiting(table, side)))
    for owner in owners:
        if owner and guests.is_present(table, owner):
            yield owner, [phrase("hint-phase", round=table.turns.round, side=chat_details.name_side(visibility, side))]


def _for_turn(before: Table, table: Table) -> Hints:
    # Where turns go by sides, users take the turn themselves.
    if turn_order.is_by_sides(table):
        return
    if (before.turns.round, before.turns.token) == (table.turns.round, table.turns.token):
        return
    token = ChatVisibility(table).find(table.turns.token)
    if token and token.owner and guests.is_present(table, token.owner):
        yield token.owner, [phrase("hint-turn", token=token, round=table.turns.round)]


def _how_to_speak(table: Table, guest: UserId, token: Token) -> list[Phrase]:
    """A command needs a speaker unless it is for the guest's only token."""
    owned = [each.id for each in ChatVisibility(table).tokens() if each.owner == guest]
    return [] if owned == [token.id] else [phrase("hint-speak_as", token=token)]


def _joined(parts: list[Phrase]) -> Phrase:
    return phrase("hint-text", text=Concatenation([phrase("hint-sentence", text=part) for part in parts]))
