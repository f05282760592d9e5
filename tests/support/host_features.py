"""Steps that differ between hosts. A group lists its host's own features in `has`, and has a method for each."""

from tests.support.person import MANAGE, STATES


def has(group, feature):
    return feature in getattr(group, "has", ())


def knock_down(group, person, token):
    if has(group, "down"):
        group.knock_down(token)
    else:
        person.menu(token, STATES, "倒れている")


def remove_token(group, token):
    """Takes a token off the table without using the GM's mouse or keyboard."""
    if hasattr(group, "remove"):
        group.remove(token)
    else:
        group.player().to_graveyard(token)


def keep_six_samples(group):
    """Lily's sample table has a seventh piece, which would count as a PC."""
    if group.gm.flavour == "lily":
        group.gm.to_graveyard("忍者A")


def start_turns(group, *order):
    if has(group, "turns"):
        group.start_turns(*order)
    else:
        group.gm.menu(order[0], MANAGE, "戦闘開始")


def next_turn(group):
    if has(group, "turns"):
        group.next_turn()
    else:
        group.gm.press("tracker", "次の手番")
