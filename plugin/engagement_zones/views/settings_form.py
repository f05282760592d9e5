"""The settings form. Its fields follow from `Settings` and the catalogues."""

import json
from collections.abc import Iterator

from ..locales import catalogue
from ..rules.presets import PRESETS
from ..rules.settings import FIELDS, Settings
from .desk import warnings
from .scale import same_point_default_m
from .viewer import Data, Viewer, figure
from .widgets import button, check, field, opener, panel, row, select, text

FILE_FORMAT = 1
# They belong to one table, not to a house rule.
NOT_EXPORTED = ("enabled", "host_engagement")
# A heading goes above each of these.
_SECTIONS = ("size_table", "sides", "cell_unit", "strict_move", "block_radius_m", "distance_table")


def settings_form(viewer: Viewer) -> Data:
    settings, say = viewer.table.settings, viewer.say
    items = [_field(viewer, "enabled")]
    if not viewer.by.is_gm:
        reclaim = (
            [] if "roles" in viewer.host_has else [button({"label": say("form.reclaim"), "command": {"do": "reclaim"}})]
        )
        items.append(row(text(say("form.gm_only"), "note"), *reclaim))
    elif not settings.enabled:
        items.append(text(say("form.intro"), "note"))
    if settings.enabled:
        items += [text(say(f"form.{code}"), "warning") for code in settings.warnings]
        items += _tools(viewer) if viewer.by.is_gm else []
        for key in filter(lambda key: _is_shown(viewer, key), FIELDS):
            items += [text(say(f"form.section.{key}"), "heading")] if key in _SECTIONS else []
            items.append(_field(viewer, key))
    return panel("window", say("form.title"), items, form=True)


def _is_shown(viewer: Viewer, key: str) -> bool:
    return key not in NOT_EXPORTED and not (key.startswith("cell_") and "scale" in viewer.host_has)


def _change(label: str, **values: object) -> Data:
    return {"label": label, "command": {"do": "settings", "values": values}}


def _field(viewer: Viewer, key: str) -> Data:
    settings, say, spec = viewer.table.settings, viewer.say, FIELDS[key]
    label, value = say(f"setting.{key}.label"), getattr(settings, key)
    more: Data = {"note": note} if (note := catalogue(viewer.language).get(f"setting.{key}.note")) else {}
    more |= {} if viewer.by.is_gm else {"why": say("form.gm_only")}
    if spec.type is bool:
        return check(_change(label, **{key: not value}), value, **more)
    if key.endswith("_kind"):
        names = {"": say(f"setting.{key}.blank")} | {kind.name: kind.name for kind in settings.kinds if kind.name}
        value = kind.name if (kind := settings.kind(value)) else ""
    else:
        names = {choice: say(f"setting.{key}.{choice}") for choice in spec.metadata.get("choices", ())}
    if names:
        return select(label, ((_change(name, **{key: each}), each == value) for each, name in names.items()), **more)
    is_number = spec.type is float
    shown, default = (figure(each, 6) if is_number else str(each) for each in (value, getattr(Settings, key)))
    if key == "same_point_m" and "scale" in viewer.host_has:
        default = figure(same_point_default_m(settings))
    if key.endswith("_m") and viewer.unit != "m":
        more["note"] = " ".join(filter(None, [f"= {viewer.length(value, 1)}", more.get("note")]))
    return field(
        label,
        shown,
        ["values", key],
        {"do": "settings", "values": {}},
        placeholder=default,
        short=is_number,
        eager=True,
        **more,
    )


def _tools(viewer: Viewer) -> Iterator[Data]:
    say, settings = viewer.say, viewer.table.settings
    yield from warnings(viewer)
    values = {key: value for key, value in settings.values.items() if key not in NOT_EXPORTED}
    content = json.dumps({"format": FILE_FORMAT, "settings": values}, ensure_ascii=False, indent=2)
    yield row(
        button(opener(say("desk.title"), "desk")),
        button({"label": say("form.export"), "download": {"name": "engagement-zones.json", "text": content}}),
        {"kind": "upload", "label": say("form.import"), "command": {"do": "import_settings"}, "into": ["file"]},
    )
    active = next((name for name, preset in PRESETS.items() if _follows(settings, preset)), None)
    choices = [(_change(say(f"preset.{name}.label"), **preset), name == active) for name, preset in PRESETS.items()]
    own = [] if active else [({"label": say("form.own")}, True)]
    yield select(say("form.preset"), [*own, *choices], **({"note": say(f"preset.{active}.note")} if active else {}))


def _follows(settings: Settings, preset: Data) -> bool:
    return all(getattr(settings, key) == (value or FIELDS[key].default) for key, value in preset.items())
