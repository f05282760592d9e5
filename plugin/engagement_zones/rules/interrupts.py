"""Who may interrupt a move, where, and who answers for them (I1 to I5)."""

import math
from collections.abc import Sequence

from . import allowances, checks, restraint
from .geometry import Area, Path, Stretch, overlap, union, without
from .model import ANY_GM, Offer, Token, UserId, Zone
from .restraint import Mover
from .table import Table
from .visibility import visibility_of
from .walls.cut_area import CutArea


def can_interrupt(table: Table, token: Token, mover: Token) -> bool:
    """Tells whether the token is an able, uncarried enemy of a mover that is not invisible (I1, M14)."""
    able = table.takes_part(token) and not token.link and checks.is_able([token])
    if token.zone is None and not allowances.may_interrupt_after_move(table, token):
        return False
    return able and table.takes_part(mover) and not mover.invisible and table.are_enemies(token, mover)


def find_offers(
    table: Table, mover: Mover, path: Path, restraining_zones: Sequence[Zone], known_zones: Sequence[Zone] | None = None
) -> tuple[Offer, ...]:
    """Returns an offer for each token that may interrupt this move and has somebody to answer for it (I2 to I5).

    With `known_zones`, the table's other zones are ignored.
    """
    if not table.settings.interrupts or mover.ignores_zones:
        return ()
    zones = table.zones.values() if known_zones is None else known_zones
    in_zone = {zone.id: table.covered[zone.id].stretches_of(path) for zone in zones}
    in_any = union(stretch for stretches in in_zone.values() for stretch in stretches)
    restraining = {zone.id for zone in restraining_zones} - {mover.token.zone}
    found: dict[Token, list[Stretch]] = {}
    for token in table.tokens.values():
        if can_interrupt(table, token, mover.token) and token.id not in mover.secret_tokens:
            own = [each for zone in table.zones_of(token) if zone.id in restraining for each in in_zone[zone.id]]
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
    offers = []
    for token, stretches in found.items():
        answerer = _answerer(table, token, mover.token) if stretches else None
        if answerer is not None and _sees(table, answerer, mover.token):
            offers.append(Offer(token.id, table.standing(token), tuple(stretches), answerer))
    return tuple(offers)


def are_too_few(table: Table, outsiders: Sequence[Token], mover: Token) -> bool:
    """Tells whether the mover outnumbers these outsiders together (I3, I8)."""
    return restraint.outnumbers(table, table.group_strength(mover), sum(map(table.group_strength, outsiders)))


def heads_to_stop(table: Table, mover_heads: int) -> int:
    """Returns the fewest heads of outsiders that a mover of so many does not outnumber."""
    return max(math.ceil(round(mover_heads / table.settings.ratio, 9)), 1)


def stops_by_itself(table: Table, zone: Zone, mover: Mover) -> bool:
    """Tells whether a zone that restrains the mover stops it without anybody being asked (M5, M7, I5)."""
    if not table.settings.interrupts or mover.token.zone == zone.id:
        return True
    members = [token for token in table.members[zone.id] if token.id not in mover.secret_tokens]
    interrupters = [token for token in members if can_interrupt(table, token, mover.token)]
    return all(_answerer(table, token, mover.token) is None for token in interrupters)


def _in_reach(table: Table, token: Token, path: Path) -> list[Stretch]:
    settings = table.settings
    reach_m = allowances.whole_m(table, token, settings.find_kind(settings.interrupt_kind) or settings.kinds[0])
    if not reach_m:
        return []
    return CutArea(Area(token.at, reach_m, settings.metres_per_cell), table.barriers_for(token)).stretches_of(path)


def _answerer(table: Table, token: Token, mover: Token) -> UserId | None:
    """Returns who answers for a token: its owner or a co-owner if one is online, else the GMs, else nobody (I4).

    For a mount with no owner, its riders' owners answer (G6).
    """
    online = {user_id: user for user_id, user in table.users.items() if user.online and user.role != "spectator"}
    owned = [token] if token.owner else [token, *table.riders(token)]
    candidates = [user for each in owned for user in (each.owner, *sorted(each.co_owners)) if user in online]
    players = [user for user in candidates if _sees(table, user, token)]
    if players:
        return next((user for user in players if _sees(table, user, mover)), players[0])
    return ANY_GM if any(user.role == "gm" for user in online.values()) else None


def _sees(table: Table, user: UserId, token: Token) -> bool:
    if user == ANY_GM:
        # A wait for a mover that no player sees would refuse their moves, and so give it away (A1).
        return not (table.settings.secret_ambush and token.hidden_from == "all")
    return visibility_of(table, user).sees(token)
