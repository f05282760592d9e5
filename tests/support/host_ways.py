"""Where a host has turns, owners or the like of its own, its group lists them in `has` and works them its own way."""

from tests.support.person import MANAGE, STATES


def has(group, ability):
    return ability in getattr(group, "has", ())


def fell(group, person, token):
    if has(group, "down"):
        group.fell(token)
    else:
        person.menu(token, STATES, "倒れている")


def start_turns(group, *order):
    if has(group, "turns"):
        group.start_turns(*order)
    else:
        group.gm.menu(order[0], MANAGE, "手番を回し始める")


def next_turn(group):
    if has(group, "turns"):
        group.next_turn()
    else:
        group.gm.press("tracker", "次の手番")
