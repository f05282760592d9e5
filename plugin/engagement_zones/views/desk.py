"""The GM's desk: every token and every user in one place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..rules import sheet
from ..rules.pieces import ROLES, Token
from .history import history_actions
from .viewer import Data, Viewer, figure
from .widgets import action, button, check, field, grid, opener, panel, row, select, setter, text, toggled

# Column, and what the host must have for it to be the host's business.
_COLUMNS = {
    "npc": "sides",
    "party": "sides",
    "owner": "owners",
    "hidden": "hiding",
    "in_play": "",
    "heads": "",
    "movement": "",
}


def desk(viewer: Viewer, chosen: Sequence[str] = ()) -> Data:
    say, tokens = viewer.say, list(viewer.table.tokens.values())
    picked = [token for token in tokens if token.id in chosen]
    ids, everyone = [token.id for token in picked], [token.id for token in tokens]
    columns = [column for column, ability in _COLUMNS.items() if ability not in viewer.host_has]
    rows = [
        row(
            check(setter(viewer.label(token), chosen=toggled(ids, token.id)), token in picked, labelled=True),
            *(_cell(viewer, column, [token], viewer.label(token)) for column in columns),
        )
        for token in tokens
    ]
    # The first row changes all that are chosen. It is always there, so that rows never shift under the pointer.
    all_chosen = bool(tokens) and ids == everyone
    label = say("desk.chosen", count=len(ids)) if ids else say("desk.choose_all")
    first = check(setter(label, chosen=[] if all_chosen else everyone), all_chosen, labelled=True)
    bulk = (_cell(viewer, column, picked, say("desk.bulk")) if picked else text("") for column in columns)
    items = [
        row(*map(button, history_actions(viewer)), button(opener(say("end.title"), "end_fight"))),
        text(say("desk.help"), "note"),
        grid([say("desk.token"), *(say(f"desk.{column}") for column in columns)], [row(first, *bulk), *rows]),
        *warnings(viewer),
    ]
    return panel("window", say("desk.title"), [*items, *_users(viewer)], wide=True)


def warnings(viewer: Viewer) -> Iterator[Data]:
    table = viewer.table
    in_play = [token for token in table.tokens.values() if not token.out_of_play]
    if len(in_play) > 1 and len({table.side(token) for token in in_play} - {None}) < 2:
        yield text(viewer.say(f"desk.one_side_{table.settings.sides}"), "warning")
    for token in in_play:
        if token.heads is None and sheet.has_open_heads(token.sheet, table.settings.heads_field):
            yield text(viewer.say("desk.open_heads", token=token, heads=table.heads(token)), "warning")


def _cell(viewer: Viewer, column: str, tokens: list[Token], name: str) -> Data:
    table, label = viewer.table, f"{name} {viewer.say(f'desk.{column}')}"
    command = {"do": "roster", "tokens": [token.id for token in tokens]}

    def shared(values: Iterator[str]) -> str:
        return next(iter(found)) if len(found := set(values)) == 1 else ""

    def switch(key: str, on: bool, to_on: object, to_off: object) -> Data:
        return check({"label": label, "command": {**command, key: to_off if on else to_on}}, on)

    def override(key: str, read: Iterator[float | None]) -> Data:
        typed_in = shared(_shown(getattr(token, key)) for token in tokens)
        return field(
            label, typed_in, [key], command, short=True, placeholder=shared(_shown(each) or "?" for each in read)
        )

    match column:
        case "npc":
            return switch("npc", all(token.npc for token in tokens), True, False)
        case "hidden":
            return switch("hidden_from", all(token.hidden_from for token in tokens), "all", [])
        case "in_play":
            return switch("out_of_play", not any(token.out_of_play for token in tokens), False, True)
        case "party":
            return field(label, shared(token.party for token in tokens), ["party"], command)
        case "heads":
            return override("heads", (table.heads(replace(token, heads=None)) for token in tokens))
        case "movement":
            return override("movement_m", (table.movement_m(replace(token, movement_m=None)) for token in tokens))
    owners = {token.owner for token in tokens}
    names = {None: viewer.say("desk.nobody")} | {user: viewer.user_name(user) for user in table.users}
    choices = [
        ({"label": name, "command": {**command, "owner": user}}, owners == {user}) for user, name in names.items()
    ]
    return select(label, choices if any(on for _, on in choices) else [({"label": "…"}, True), *choices])


def _shown(number: float | None) -> str:
    return "" if number is None else figure(number)


def _users(viewer: Viewer) -> Iterator[Data]:
    if "roles" in viewer.host_has:
        return
    say, rows = viewer.say, []
    for user, known in viewer.table.users.items():
        name, is_me = viewer.user_name(user), user == viewer.by.user
        roles = [
            (action(viewer, say(f"role.{role}"), "user", user=user, role=role), role == known.role) for role in ROLES
        ]
        hand_over = text("") if is_me else button(action(viewer, say("desk.hand_over"), "hand_over", user=user))
        presence = say("desk.you" if is_me else "desk.online" if known.online else "desk.offline")
        rows.append(row(text(name), text(presence), select(f"{name} {say('desk.role')}", roles), hand_over))
    yield text(say("desk.users"), "heading")
    yield grid([say("desk.user"), say("desk.presence"), say("desk.role"), say("desk.handing")], rows)
