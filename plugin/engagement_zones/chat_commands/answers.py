"""The answers to the questions that can be asked in chat, with one phrase for each line."""

from ..commands.context import Context
from ..commands.shooting import LineReport
from ..rules import allowances, chat_details, turn_order
from ..rules.model import Token, Zone
from ..rules.phrases import Length, Phrase, phrase
from ..rules.table import Table
from ..views import shots
from ..views.tags import public_tags

_MAX_LISTED = 30


def line_of_fire(table: Table, shooter: Token, report: LineReport) -> list[Phrase]:
    """Returns the distance, what is in the way, and who may be hit."""
    target = table.tokens[report.target]
    lines = [
        phrase("answer-line_of_fire", token=shooter, target=target, distance=Length(report.distance_m)),
        shots.describe_cover(table, report),
        shots.describe_candidates(table, report),
    ]
    if len(report.candidates) > 1:
        lines.append(phrase("hint-pick", target=target))
    return lines


def status(context: Context) -> list[Phrase]:
    """Returns whose turn it is, each zone with its tokens, the tokens that have a state, and the typist's own."""
    table, visibility = context.table, context.visibility
    current = visibility.find(table.turns.token)
    if current:
        lines = [phrase("status-turn", round=table.turns.round, token=current)]
    elif table.turns.round:
        lines = [phrase("status-round", round=table.turns.round)]
    else:
        lines = [phrase("status-title")]
    side = turn_order.acting_side(table)
    if name := chat_details.name_side(visibility, side):
        lines.append(phrase("status-phase", side=name, tokens=visibility.visible(turn_order.waiting(table, side))))
    lines += [_zone(context, zone) for zone in visibility.zones()[:_MAX_LISTED]] or [phrase("status-no_zones")]
    tagged = [token for token in visibility.tokens() if public_tags(token)]
    for token in tagged[:_MAX_LISTED]:
        lines.append(phrase("status-token", token=token, tags=[phrase(f"tag-{tag}") for tag in public_tags(token)]))
    if owned := [token for token in visibility.tokens() if context.actor.owns(token)]:
        lines.append(phrase("status-own", tokens=owned))
    for token in owned[:_MAX_LISTED]:
        if (walked_m := allowances.walked_m(table, token)) and (kind := allowances.moved_as(table, token)):
            lines.append(phrase("status-walked", token=token, kind=kind, distance=Length(walked_m)))
    return lines


def _zone(context: Context, zone: Zone) -> Phrase:
    table, visible = context.table, context.visibility.visible
    parts: list[object] = [*visible(table.members[zone.id])]
    parts += [phrase("status-bystander", token=token) for token in visible(table.bystanders[zone.id])]
    notes = [phrase("tag-forming")] if zone.forming else []
    if table.is_over_capacity(zone):
        notes.append(phrase("tag-over"))
    if notes:
        return phrase("status-zone_with_notes", zone=zone.id, notes=notes, tokens=parts)
    return phrase("status-zone", zone=zone.id, tokens=parts)
