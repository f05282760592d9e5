"""What each word means (C2). Its spellings are in the catalogues, as `command-<key>` and its attribute `also`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

from ..commands import permissions, pipeline
from ..commands.engaging import Declare, Join, Leave, SetNotice
from ..commands.grapples import Grab, Release, Ride
from ..commands.interrupts import AnswerOffers
from ..commands.shooting import LineOfFire, Pick
from ..commands.tokens import SetToken
from ..commands.turns import Act, NextTurn
from ..commands.undo import TakeBack
from ..i18n.translator import DEFAULT_VOCABULARY, LANGUAGES, translate
from ..rules import declaring, interrupt_advice, turn_order, waits
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import Token, ZoneId
from ..rules.phrases import phrase, quote
from ..rules.text_parsing import normalize, split_rows
from . import answers
from .line import Line, Meaning

_ZONE_NUMBER = re.compile("[0-9]{1,9}")


@dataclass(frozen=True)
class Word:
    """`argument` is what may follow the word."""

    meaning: Callable[[Line], Meaning]
    argument: Literal["name", "number"] | None = None
    permission: permissions.Permission = permissions.PLAYERS


def _engage(line: Line) -> Meaning:
    table, token = line.context.table, _arrived_subject(line)
    enemies = _enemies(line)
    in_reach = [enemy for enemy in enemies if declaring.may_declare(table, token, enemy)]
    # With nobody in reach, the refusal for the nearest enemy says what is wrong.
    return Meaning(Declare(token=token.id, target=line.named_token(in_reach or enemies[:1]).id))


def _arrived_subject(line: Line) -> Token:
    """Returns the subject. Refuses while its move waits for interrupts, which a guest may not have noticed."""
    wait = line.context.table.wait
    if wait and wait.route.mover == line.context.table.mount_or_self(line.subject).id:
        raise Refusal(ErrorCode.MOVE_PENDING, "own", token=line.subject)
    return line.subject


def _enemies(line: Line) -> list[Token]:
    """Returns the subject's visible enemies, nearest first."""
    table, token = line.context.table, line.subject
    found = [
        each for each in line.context.visibility.tokens() if table.are_enemies(token, each) and not each.out_of_play
    ]
    return sorted(found, key=lambda enemy: table.distance_between_m(token, enemy))


def _join(line: Line) -> Meaning:
    number = _ZONE_NUMBER.search(normalize(line.argument))
    return Meaning(Join(token=_arrived_subject(line).id, zone=ZoneId(int(number[0])) if number else None))


def _leave(line: Line) -> Meaning:
    return Meaning(Leave(token=line.subject.id))


def _notice(line: Line) -> Meaning:
    return Meaning(SetNotice(token=line.subject.id, on=True))


def _withdraw(line: Line) -> Meaning:
    return Meaning(SetNotice(token=line.subject.id, on=False))


def _grab(line: Line) -> Meaning:
    return Meaning(Grab(token=line.subject.id, target=line.named_token().id))


def _release(line: Line) -> Meaning:
    """The subject lets its captive go, or with none breaks free."""
    carried = line.context.visibility.visible(line.context.table.carried.get(line.subject.id, ()))
    captives = [each for each in carried if each.held_by]
    return Meaning(Release(token=line.named_token(captives or [line.subject]).id))


def _ride(line: Line) -> Meaning:
    token, mount = line.subject, line.named_token()
    return Meaning(Ride(token=token.id, mount=mount.id), [phrase("answer-ride", token=token, mount=mount)], True)


def _dismount(line: Line) -> Meaning:
    return Meaning(Ride(token=line.subject.id, mount=None), [phrase("answer-dismount", token=line.subject)], True)


def _interrupt(line: Line) -> Meaning:
    """With no speaker, the tokens that the band would tick interrupt."""
    context, table = line.context, line.context.table
    offers = mine = [each for each in waits.offers_for(table, context.actor) if context.visibility.find(each.token)]
    if line.speaker is not None:
        offers = [offer for offer in mine if offer.token == table.mount_or_self(line.subject).id]
    if not table.wait or not offers:
        raise Refusal(ErrorCode.NOT_ASKED)
    offers = interrupt_advice.suggested_offers(offers)
    along_m: float | None = interrupt_advice.Advice(context.visibility, table.wait, mine, offers).suggested_place()
    if line.argument:
        along_m = context.table.settings.parse_length_m(line.argument)
    if along_m is None:
        raise Refusal(ErrorCode.BAD_COMMAND, "number", field="text", value=quote(line.argument), minimum=0)
    change = AnswerOffers(tokens=tuple(offer.token for offer in offers), along_m=along_m)
    return Meaning(change, [phrase("answer-interrupt")])


def _pass(line: Line) -> Meaning:
    return Meaning(AnswerOffers(tokens=()), [phrase("answer-pass")])


def _line_of_fire(line: Line) -> Meaning:
    context, token, target = line.context, line.subject, line.named_token(_enemies(line))
    question = LineOfFire(token=token.id, targets=(target.id,))
    pipeline.check_preconditions(context, question)
    (report,) = question.respond(context, line.wording.language).lines
    answer = answers.line_of_fire(context.table, token, report)
    return Meaning(answer=answer, is_public=True, ambushes=question.ambushes(context))


def _pick(line: Line) -> Meaning:
    return Meaning(Pick(token=line.subject.id, target=line.named_token(_enemies(line)).id))


def _act(line: Line) -> Meaning:
    return Meaning(Act(token=line.subject.id), [phrase("answer-act", token=line.subject)], is_public=True)


def _take_back(line: Line) -> Meaning:
    return Meaning(TakeBack(), [phrase("answer-take_back")])


def _end_turn(line: Line) -> Meaning:
    """Where turns go by sides, a token that has not moved need not take the turn before it ends it."""
    context = line.context
    current = context.visibility.find(context.table.turns.token)
    has_turn = current is not None and permissions.TURN_OWNER.allows(context)
    if turn_order.acting_side(context.table) and not (has_turn and line.speaker is None):
        return Meaning(Act(token=line.subject.id, done=True), [phrase("answer-end_turn", token=line.subject)], True)
    if current is None or not has_turn:
        raise Refusal(ErrorCode.NOT_ALLOWED, "not_your_turn")
    token = current if line.speaker is None else line.subject
    change = NextTurn(round=context.table.turns.round, after=token.id)
    return Meaning(change, [phrase("answer-end_turn", token=token)], is_public=True)


def _claim(line: Line) -> Meaning:
    token = line.named_token() if line.argument else line.subject
    change = SetToken(token=token.id, owner=line.context.actor.user)
    return Meaning(change, [phrase("answer-claim", token=token)])


def _disown(line: Line) -> Meaning:
    token = line.named_token() if line.argument else line.subject
    return Meaning(SetToken(token=token.id, owner=None), [phrase("answer-disown", token=token)])


def _status(line: Line) -> Meaning:
    return Meaning(answer=answers.status(line.context))


def _help(line: Line) -> Meaning:
    return Meaning(answer=[phrase("help-title"), *(phrase(f"help-{key}") for key in WORDS if key != "help")])


# In the order of the help.
WORDS: Mapping[str, Word] = {
    "claim": Word(_claim, "name"),
    "status": Word(_status, permission=permissions.ANYONE),
    "engage": Word(_engage, "name"),
    "join": Word(_join, "number"),
    "leave": Word(_leave),
    "notice": Word(_notice),
    "withdraw": Word(_withdraw),
    "interrupt": Word(_interrupt, "number"),
    "pass": Word(_pass),
    "line_of_fire": Word(_line_of_fire, "name", permissions.ANYONE),
    "pick": Word(_pick, "name"),
    "grab": Word(_grab, "name"),
    "release": Word(_release, "name"),
    "ride": Word(_ride, "name"),
    "dismount": Word(_dismount),
    "act": Word(_act),
    "end_turn": Word(_end_turn),
    "take_back": Word(_take_back),
    "disown": Word(_disown, "name"),
    "help": Word(_help, permission=permissions.ANYONE),
}


@cache
def by_spelling(vocabulary: str) -> Mapping[str, Word]:
    """Returns the words by each of their normalized spellings, in all languages, with those of one vocabulary."""
    found: dict[str, Word] = {}
    for language, words_of in product(LANGUAGES, (DEFAULT_VOCABULARY, vocabulary)):
        for key, word in WORDS.items():
            usual, others = (
                translate(language, each, None, words_of) for each in (f"command-{key}", f"command-{key}.also")
            )
            found |= dict.fromkeys(map(normalize, [usual, *split_rows(others)]), word)
    return found
