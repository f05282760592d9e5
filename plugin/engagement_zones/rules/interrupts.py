"""Who may interrupt a move, where, and who answers for them (I1 to I5)."""

from collections.abc import Sequence

from . import checks, holding, sight
from .geometry import Area, Path, Stretch, overlap, union, without
from .holding import Mover
from .outcome import Actor
from .pieces import THE_GMS, Offer, Token, Zone
from .table import Table


def can_interrupt(table: Table, token: Token, mover: Token) -> bool:
    """I1."""
    able = table.takes_part(token) and not token.link and checks.is_able([token])
    return able and table.takes_part(mover) and not mover.invisible and table.are_enemies(token, mover)


def offers(table: Table, mover: Mover, path: Path, holding_zones: Sequence[Zone]) -> tuple[Offer, ...]:
    if not table.settings.interrupts or mover.slips_past:
        return ()
    in_zone = {number: path.inside(area) for number, area in table.areas.items()}
    in_any = union(stretch for stretches in in_zone.values() for stretch in stretches)
    gripping = {zone.id for zone in holding_zones} - {mover.token.zone}
    found: dict[Token, list[Stretch]] = {}
    for token in table.tokens.values():
        if can_interrupt(table, token, mover.token):
            own = [each for zone in table.zones_of(token) if zone.id in gripping for each in in_zone[zone.id]]
            match table.standing(token):
                case "member":
                    found[token] = own
                case "bystander":
                    found[token] = overlap(_in_reach(table, token, path), own)
                case _:
                    found[token] = without(_in_reach(table, token, path), in_any)
    outsiders = [token for token in found if found[token] and table.standing(token) == "outsider"]
    if are_too_few(table, outsiders, mover.token):
        found = {token: found[token] for token in found if table.standing(token) != "outsider"}
    return tuple(
        Offer(token.id, table.standing(token), tuple(stretches), user)
        for token, stretches in found.items()
        if stretches and (user := _answerer(table, token)) is not None and _sees(table, user, mover.token)
    )


def are_too_few(table: Table, outsiders: Sequence[Token], mover: Token) -> bool:
    """I3, I8."""
    return holding.outnumbers(table, table.group_strength(mover), sum(map(table.group_strength, outsiders)))


def stops_by_itself(table: Table, zone: Zone, mover: Token) -> bool:
    """Of a zone that holds the mover: whether nobody chooses for it (M5, M7, I5)."""
    if not table.settings.interrupts or mover.zone == zone.id:
        return True
    members = table.members[zone.id]
    return all(_answerer(table, token) is None for token in members if can_interrupt(table, token, mover))


def _in_reach(table: Table, token: Token, path: Path) -> list[Stretch]:
    settings = table.settings
    reach_m = table.allowance_m(token, settings.kind(settings.interrupt_kind) or settings.kinds[0])
    return path.inside(Area(token.at, reach_m, settings.metres_per_cell)) if reach_m else []


def _answerer(table: Table, token: Token) -> str | None:
    """I4."""
    owner = table.users.get(token.owner or "")
    if owner and owner.online and owner.role != "spectator":
        return token.owner
    return THE_GMS if any(user.online and user.role == "gm" for user in table.users.values()) else None


def _sees(table: Table, user: str, mover: Token) -> bool:
    return user == THE_GMS or sight.sees(Actor(user, table.users[user].role), mover)
