"""Who can see what (T10, V2, V3). The views do the leaving out."""

from .outcome import Actor
from .pieces import Token, Zone
from .table import Table


def sees(actor: Actor, token: Token) -> bool:
    # Somebody without the shim has only the host's own word on what is hidden.
    if not token.hidden_from or actor.is_gm or actor.user is None or token.owner == actor.user:
        return True
    return token.hidden_from != "all" and actor.user not in token.hidden_from


def sees_zone(table: Table, actor: Actor, zone: Zone) -> bool:
    return any(sees(actor, token) for token in table.occupants(zone))


def is_secret(table: Table, token: Token) -> bool:
    """Whether chat must not name it. "All" covers readers whom the sidecar has never met."""
    if token.hidden_from == "all":
        return True
    return any(
        user != token.owner and not (user in table.users and table.users[user].role == "gm")
        for user in token.hidden_from
    )
