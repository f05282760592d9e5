"""Checks JSON from the sidecar against the dataclasses that the shim's types are generated from."""

from typing import get_type_hints

from engagement_zones.commands.base import COMMANDS, Change
from engagement_zones.protocol.replies import Reply
from engagement_zones.protocol.schemas import schema_for


def require_type(cls, data):
    errors = schema_for(cls).validate(data)
    assert not errors, (errors, data)


def require_reply(reply, do=None):
    """With the name of the command, also checks the result against the type that the command declares."""
    require_type(Reply, reply)
    assert ("result" in reply, "error" in reply) == (reply["ok"], not reply["ok"]), reply
    if reply["ok"] and do:
        command = (COMMANDS["replay"] | COMMANDS["socket"])[do]
        method = command.result if issubclass(command, Change) else command.answer
        require_type(get_type_hints(method)["return"], reply["result"])
