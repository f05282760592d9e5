"""An area effect, such as a fireball: whom it covers, and whom it hits if it may take only so many (L8)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import checks, declaring, sheets
from .actors import Actor
from .errors import ErrorCode, Refusal
from .geometry import Point, at_most
from .limits import require_within
from .model import AreaReport, Hit, Token
from .outcome import Event, Outcome
from .phrases import Length, Phrase, phrase
from .table import Table
from .visibility import ActorVisibility, Visibility

# Chooses that many different numbers from the range, as `random.sample` does.
Sample = Callable[[range, int], list[int]]


@dataclass(frozen=True, slots=True)
class Coverage:
    """The tokens within the circle. Each head of a target takes one lot. The other two lists take none."""

    targets: list[Token]
    fallen: list[Token]
    hidden: list[Token]


def require_in_range(table: Table, token: Token, centre: Point, range_m: float | None) -> None:
    """Refuses a centre that is further from the caster than its range."""
    checks.require_in_play(token)
    distance_m = table.distance_m(table.point(token), centre)
    if range_m is not None and not at_most(distance_m, range_m):
        distance, maximum = Length.told_apart(distance_m, range_m)
        raise Refusal(ErrorCode.TOO_FAR, "range", distance=distance, maximum=maximum)


def is_behind_wall(visibility: ActorVisibility, caster: Token, centre: Point, target: Token | None = None) -> bool:
    """Tells whether the user can see that a wall hides the centre from the caster. `target` stands at the centre."""
    walls = visibility.table.barriers_for(caster, target or caster, purpose="sight")
    return visibility.sees_point(centre) and walls.separate(visibility.table.point(caster), centre)


def cover(table: Table, actor: Actor, centre: Point, radius_m: float) -> Coverage:
    """Sorts the tokens within the circle. A lot that fell on one which no player sees would give it away."""
    visibility, coverage = ActorVisibility(table, actor), Coverage([], [], [])
    for token in declaring.tokens_within(table, centre, radius_m):
        if token.hidden_from == "all" or not visibility.sees(token):
            coverage.hidden.append(token)
        elif token.down and table.settings.ignore_down:
            coverage.fallen.append(token)
        else:
            coverage.targets.append(token)
    return coverage


def cast(
    table: Table, actor: Actor, token: Token, centre: Point, radius_m: float, max_targets: int | None, sample: Sample
) -> Outcome:
    """Draws the heads that are hit, and reports them."""
    coverage = cover(table, actor, centre, radius_m)
    heads = table.heads(*coverage.targets)
    require_within("area_heads", heads)
    lots = [(target, part) for target in coverage.targets for part in range(table.heads(target))]
    if max_targets is not None and heads > max_targets:
        lots = [lots[number] for number in sorted(sample(range(heads), max_targets))]
    hits = [Hit(target.id, tuple(part for each, part in lots if each is target)) for target in coverage.targets]
    hidden = tuple(each.id for each in coverage.hidden)
    report = AreaReport(token.id, centre, radius_m, tuple(hit for hit in hits if hit.parts), heads, hidden)
    visibility = ActorVisibility(table, actor)
    events: list[Event] = [report]
    at_centre = next((each for each in coverage.targets if table.point(each) == centre), None)
    # Some spells need no line of sight, so the GM decides.
    if is_behind_wall(visibility, token, centre, at_centre):
        events.append(phrase("area-wall", token=token))
    return Outcome(table, tuple(events), report=report, alert=describe(report, visibility))


def describe(report: AreaReport, visibility: Visibility) -> Phrase:
    """Returns the sentence that says who is hit, as far as the reader may know."""
    table, caster, radius = visibility.table, visibility.table.tokens[report.token], Length(report.radius_m)
    seen = [(token, hit.parts) for hit in report.hits if (token := visibility.find(hit.token))]
    names = [_name_hit(table, token, parts) for token, parts in seen]
    if any(hit.token in table.tokens and not visibility.find(hit.token) for hit in report.hits):
        names.append(phrase("word-hidden_token"))
    if not names:
        return phrase("chat-area_empty", token=caster, radius=radius)
    taken = sum(len(hit.parts) for hit in report.hits)
    if taken < report.heads:
        return phrase("chat-area_drawn", token=caster, radius=radius, heads=report.heads, taken=taken, hits=names)
    return phrase("chat-area", token=caster, radius=radius, hits=names)


def _name_hit(table: Table, token: Token, parts: Sequence[int]) -> Phrase:
    heads, names = table.heads(token), sheets.part_names(token.sheet, table.settings)
    if heads == 1:
        return phrase("area-hit", token=token)
    if len(names) == heads > max(parts):
        return phrase("area-hit_parts", token=token, parts=[names[part] for part in parts])
    return phrase("area-hit_count", token=token, count=len(parts))
