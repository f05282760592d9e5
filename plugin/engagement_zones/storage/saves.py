"""The fight as one line of text, which the shim keeps in the host's own save.

It is `ez<format>:` and then Base64 of zlib of JSON.
"""

import re
from dataclasses import replace

from marshmallow import ValidationError

from ..protocol import fields, json_input
from ..protocol.json_output import to_text
from ..protocol.schemas import first_error
from ..rules import former_owners
from ..rules.errors import ErrorCode, Refusal
from ..rules.phrases import Phrase, phrase
from ..rules.settings import SETTING_TYPES, Settings
from ..rules.table import Table
from ..rules.walls.model import Walls
from . import compression, migrations, table_codec, wall_codec

_SAVE = re.compile(r"ez([0-9]{1,9}):(.*)", re.DOTALL)
# The rules increase a save's numbers, and the room must still be able to store the results.
_MAX_COUNTER = 2**32

_CONTENT = table_codec.object_field(
    dict,
    {
        "settings": table_codec.SETTINGS,
        "tokens": fields.list_of(table_codec.TOKEN, "tokens", required=True),
        "shelf": fields.list_of(table_codec.TOKEN, "tokens", required=True, attribute="removed_tokens"),
        "zones": fields.list_of(table_codec.ZONE, "tokens", required=True),
        "zones_made": fields.whole_number(required=True),
        "bounds": table_codec.point(allow_none=True, load_default=None),
        "turns": table_codec.TURNS,
        "owner_names": table_codec.OWNER_NAMES,
        "walls": wall_codec.WALLS,
    },
    omit_if_empty=["owner_names", "walls"],
)


def write(table: Table) -> str:
    """Returns the save of a table. It has no room id, secret, role or waiting move.

    One that `restore` could not take is refused, so that it never replaces a save that can be loaded.
    """
    content = {
        "settings": table.settings,
        "tokens": table.tokens.values(),
        "removed_tokens": table.removed_tokens.values(),
        "zones": table.zones.values(),
        "zones_made": table.zones_made,
        "bounds": table.bounds,
        "turns": table.turns,
        "owner_names": former_owners.owner_names(table),
        "walls": table.walls,
    }
    try:
        return f"ez{migrations.FORMAT}:{compression.compress(to_text(table_codec.dump(_CONTENT, content)))}"
    except compression.TooLarge:
        raise Refusal(ErrorCode.OVER_LIMIT, "save", limit="message_bytes") from None


def read(text: str) -> Table:
    """Returns the table in a save of any format up to the current one, or raises the refusal `bad_save`."""
    match = _SAVE.fullmatch(text.strip())
    if not match:
        raise Refusal(ErrorCode.BAD_SAVE, cause=phrase("invalid-save_prefix"))
    # Before decoding, because a later format may be encoded in another way.
    if int(match[1]) > migrations.FORMAT:
        raise Refusal(ErrorCode.BAD_SAVE, "newer")
    try:
        data = json_input.loads(compression.decompress(match[2]))
        return _load_table(migrations.upgrade(data, int(match[1]), migrations.SAVE_MIGRATIONS))
    except ValidationError as error:
        field, cause = first_error(error)
        raise _damaged(phrase("invalid-at", field=field, cause=cause)) from None
    except compression.TooLarge:
        raise _damaged(phrase("invalid-save_size")) from None
    except (ValueError, LookupError):
        raise _damaged(phrase("invalid-encoding")) from None


def _load_table(data: object) -> Table:
    content = _CONTENT.deserialize(data)
    table = Table(
        settings=_without_unknown_keys(content["settings"]),
        tokens={token.id: token for token in content["tokens"]},
        removed_tokens={token.id: token for token in content["removed_tokens"]},
        zones={zone.id: zone for zone in sorted(content["zones"], key=lambda zone: zone.id)},
        zones_made=content["zones_made"],
        bounds=content["bounds"],
        walls=content.get("walls", Walls()),
        turns=content["turns"],
        saved_owner_names=content.get("owner_names", {}),
    )
    table_codec.require_consistent(table)
    suffixes = (token.suffix for token in (*table.tokens.values(), *table.removed_tokens.values()))
    if max(table.zones_made, table.turns.round, *table.zones, *suffixes) > _MAX_COUNTER:
        raise _damaged(phrase("invalid-too_large"))
    return table_codec.with_lasting_notices(table)


def _without_unknown_keys(settings: Settings) -> Settings:
    """A GM could never see or remove an unknown setting, so a save does not bring one into the room."""
    unreadable = {key: value for key, value in settings.unreadable.items() if key in SETTING_TYPES}
    return replace(settings, unreadable=unreadable)


def _damaged(cause: Phrase) -> Refusal:
    # `field` tells the shim that no later release will read this save either, so it may be overwritten.
    return Refusal(ErrorCode.BAD_SAVE, field="save", cause=cause)
