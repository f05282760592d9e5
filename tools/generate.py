"""Writes the shim's types and the command reference from the schemas: `python tools/generate.py`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from marshmallow import Schema, fields, validate

from engagement_zones.protocol import commands, hooks, replies
from engagement_zones.rules import rulebook
from engagement_zones.rules.limits import LIMITS

ROOT = Path(__file__).resolve().parent.parent
_WHO: dict[rulebook.Permission, str] = {
    rulebook.players: "GM, player",
    rulebook.gms: "GM",
    rulebook.the_host: "the chosen shim",
    rulebook.whose_turn_it_is: "GM, or the owner of the token whose turn it is",
}
_START, _END = "<!-- generated -->\n", "<!-- /generated -->\n"


def script_type(field: fields.Field[Any]) -> str:
    choices = next((each.choices for each in field.validators if isinstance(each, validate.OneOf)), None)
    if choices:
        name = " | ".join(f'"{choice}"' for choice in choices)
    elif isinstance(field, fields.Nested):
        kind = type(field.schema)
        name = kind.__name__ if kind.__module__ == replies.__name__ else "object"
    elif isinstance(field, fields.List):
        inner = script_type(field.inner)
        name = f"({inner})[]" if "|" in inner else f"{inner}[]"
    elif isinstance(field, fields.Dict):
        name = f"Record<string, {script_type(field.value_field) if field.value_field else 'unknown'}>"
    else:
        name = getattr(field, "script_type", "unknown")
    return f"{name} | null" if field.allow_none else name


def _keys(schema: Schema) -> Iterator[tuple[str, str]]:
    for name, field in schema.fields.items():
        yield (field.data_key or name) + ("" if field.required else "?"), script_type(field)


def types() -> str:
    lines = ["// Generated from protocol/replies.py by tools/generate.py.", "export type Point = [number, number];"]
    for name, kind in vars(replies).items():
        if isinstance(kind, type) and issubclass(kind, Schema) and kind is not Schema:
            lines += ["", *([f"/** {kind.__doc__} */"] if kind.__doc__ else []), f"export interface {name} {{"]
            lines += [*(f"  {key}: {value};" for key, value in _keys(kind())), "}"]
    return "\n".join(lines) + "\n"


def _table(title: str, first: str, schemas: Mapping[str, Schema]) -> Iterator[str]:
    yield from (f"## {title}", "", f"| {first} | keys | what it does |", "|---|---|---|")
    for name, schema in schemas.items():
        keys = "<br>".join(f"`{key}: {value}`" for key, value in _keys(schema)).replace("|", "\\|")
        who = _WHO.get(rule.allows) if (rule := rulebook.RULES.get(name)) else None
        yield f"| `{name}` | {keys} | {schema.__doc__}{f' From: {who}.' if who else ''} |"
    yield ""


def reference() -> str:
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    messages = {"hello": hooks.HELLO, "enter": hooks.ENTER, "onTableSync": hooks.SYNC, "relay": hooks.RELAY}
    lines = [
        *_table("Messages of a connection", "event", messages),
        *_table("Facts", "do", commands.FACTS),
        *_table("Rules", "do", commands.RULE_COMMANDS),
        *_table("Questions", "do", commands.QUESTIONS),
        *("## Limits", "", "| limit | at most |", "|---|---|"),
        *(f"| `{name}` | {most:,} |" for name, most in LIMITS.items()),
    ]
    return page[: page.index(_START)] + _START + "\n".join(["", *lines, "", ""]) + page[page.index(_END) :]


def files() -> dict[Path, str]:
    return {ROOT / "static/js/shim/protocol.d.ts": types(), ROOT / "docs/commands.md": reference()}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, "utf-8", newline="\n")
