"""The Socket.IO event handlers. Each hook passes its message to the engine, and returns the reply as acknowledgement.

docs/commands.md describes the messages, and `engine/session.py` has what each hook does.
"""

from flask import current_app, request
from flask_socketio import SocketIO

from ..protocol.types import JsonObject
from .sockets import EXTENSION_NAME, Sockets

socketio = SocketIO()


@socketio.on("connect")
def on_connect(auth: object = None) -> None:
    """Gives the new socket a connection to the engine."""
    _sockets().open(_socket_id(), request.environ)


@socketio.on("disconnect")
def on_disconnect(reason: object = None) -> None:
    """Gives up the socket's seats."""
    _sockets().close(_socket_id())


@socketio.on("hello")
def on_hello(*arguments: object) -> JsonObject:
    """Compares protocols, and sets the page's language."""
    return _handle("hello", *arguments)


@socketio.on("enter")
def on_enter(*arguments: object) -> JsonObject:
    """Takes a seat in a room, or creates a room."""
    return _handle("enter", *arguments)


@socketio.on("exit")
def on_exit(*arguments: object) -> JsonObject:
    """Gives up the seat."""
    return _handle("exit", *arguments)


@socketio.on("onAction")
def on_action(*arguments: object) -> JsonObject:
    """Runs any command."""
    return _handle("onAction", *arguments)


@socketio.on("onTokenDrop")
def on_token_drop(*arguments: object) -> JsonObject:
    """A user has let go of a token."""
    return _handle("onTokenDrop", *arguments)


@socketio.on("onContextMenu")
def on_context_menu(*arguments: object) -> JsonObject:
    """Returns a token's menu."""
    return _handle("onContextMenu", *arguments)


@socketio.on("onRoomSettings")
def on_room_settings(*arguments: object) -> JsonObject:
    """Changes the settings, or returns their form."""
    return _handle("onRoomSettings", *arguments)


@socketio.on("onTableSync")
def on_table_sync(*arguments: object) -> JsonObject:
    """The leader reports the host's table, or acknowledges effects."""
    return _handle("onTableSync", *arguments)


@socketio.on("relay")
def on_relay(*arguments: object) -> JsonObject:
    """Carries an encrypted message from a remote player."""
    return _handle("relay", *arguments)


@socketio.on("*")
def on_any_other_event(event: str, *arguments: object) -> JsonObject:
    """Answers with a refusal. Events that could not be read also arrive here: see `transport.CheckedPacket`."""
    return _handle(event, *arguments)


def _handle(hook: str, message: object = None, *ignored: object) -> JsonObject:
    return _sockets().handle(_socket_id(), hook, message)


def _sockets() -> Sockets:
    sockets: Sockets = current_app.extensions[EXTENSION_NAME]
    return sockets


def _socket_id() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
