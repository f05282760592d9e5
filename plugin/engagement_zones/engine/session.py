"""One page's conversation with the engine, whether it has its own socket or is relayed. Each hook is a method here."""

import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar, get_args

from .. import __version__
from ..chat_commands.command import ChatCommand
from ..commands import pipeline
from ..commands.base import Change, Command, Question, SessionRequest, read_command
from ..commands.context import Context
from ..commands.moves import Drop
from ..commands.settings import ChangeSettings
from ..i18n.translator import language_for
from ..protocol import PROTOCOL, json_input, schemas
from ..protocol.json_output import dump
from ..protocol.messages import CommandId, Enter, EnterResult, Hello, HelloResult
from ..protocol.replies import AlertResult, Reply, Result, failure, success
from ..protocol.types import UNSET, HostFeature, JsonObject
from ..rules import ambushes
from ..rules.actors import Guest
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import UserId
from ..rules.pausing import pause
from ..rules.phrases import TranslatableError, phrase, quote
from ..rules.undo import Fight
from ..storage.errors import StorageError
from ..storage.room_state import Address, Preview, RoomState, Seat
from ..views.errors import reply_error
from ..views.panels.settings_form import SettingsForm
from ..views.questions import GetMenu, GetPanel
from ..views.wording import Wording
from . import accounts, changes, dispatch, gm_recovery, known_parts, moving, presence, seats, table_sync
from .directory import log_failure
from .engine import Engine, Quota
from .rate import RateLimit
from .relay_compression import DICTIONARY
from .room import Room
from .table_sync import TableSync

log = logging.getLogger(__name__)

T = TypeVar("T")


class Session:
    """Holds a page's language, its rate limit, and the room in which it has a seat."""

    def __init__(self, engine: Engine, address: Address, quota: Quota | None = None) -> None:
        self._engine = engine
        self.address = address
        self._quota = quota
        self._seat_id = secrets.token_hex(8)
        self._language = "ja"
        self._room: Room | None = None
        self._rate_limit = RateLimit(engine.messages_per_second)

    def handle(self, hook: str, message: object) -> JsonObject:
        """Returns the reply to a message. If the transport could not read it, `message` is the refusal to give."""
        return self.reply_to(lambda: self._run_hook(hook, message))

    def reply_to(self, work: Callable[[], Reply | JsonObject]) -> JsonObject:
        """Returns the reply from `work` as JSON. Whatever it raises becomes an error reply."""
        reply: Reply | JsonObject
        try:
            reply = work()
        except Exception as error:
            if not isinstance(error, TranslatableError):
                log.exception("A message could not be handled")
            reply = failure(reply_error(Wording.without_room(self._language), error))
        dumped: JsonObject = dump(reply) if isinstance(reply, Reply) else reply
        return dumped

    def close(self) -> None:
        """Gives up the seat, if there is one. It never raises, because the directory retries a failed write."""
        room = self._room
        self._room = None
        if room:
            try:
                presence.leave(room, self._seat_id)
            except Exception as error:
                log_failure("A seat could not be removed", error)

    def hello(self, message: JsonObject) -> Reply:
        """Sets the language, and compares protocols."""
        # A later shim may send keys that this release does not know, and must still be told who has to update.
        hello, _ = schemas.load_part(Hello, message)
        self._language = language_for(hello.language)
        if hello.protocol != PROTOCOL:
            raise Refusal(ErrorCode.VERSION, "shim" if hello.protocol < PROTOCOL else "sidecar")
        result = HelloResult(__version__, self._engine.crypto.public_key, get_args(HostFeature))
        if hello.deflate and self.address.key:
            self.address = replace(self.address, takes_compressed=True)
            result = replace(result, dictionary=DICTIONARY)
        return success(result)

    def enter(self, message: JsonObject) -> Reply:
        """Takes a seat in a room, or creates a room."""
        request = schemas.load(Enter, message)
        browser_id = accounts.digest(request.secret)
        if request.room is None:
            # The engine is on somebody else's computer, who has agreed only to the room at this table.
            if self.address.channel:
                raise Refusal(ErrorCode.NOT_ALLOWED, "relayed_room")
            if self._quota:
                self._quota.count_new_room()
            room = self._engine.directory.new_room()
            state, user = self._new_room_state(request, browser_id)
            presence.create(room, state, self._seat(user, request), request.name)
        else:
            room = self._engine.directory.room(request.room)
            known_user = accounts.user_of(room.read(), browser_id)
            if known_user is None:
                return success(EnterResult(browser_id=browser_id))
            user = known_user
            presence.enter(room, self._seat(user, request), request.name)
        # The old seat is given up only now, so that a refusal leaves the page where it was.
        if room is not self._room:
            self.close()
        self._room = room
        return success(EnterResult(room.id, user, moving.ticket_for(self._engine.crypto, room.id, user)))

    def exit(self, message: JsonObject) -> Reply:
        """Gives up the seat."""
        self.close()
        return success(Result())

    def on_action(self, message: JsonObject) -> Reply | JsonObject:
        """Runs any command."""
        envelope, keys = schemas.load_part(CommandId, message) if "id" in message else (CommandId(), message)
        command = read_command(keys, "socket")
        reply = self._run(command, None if envelope.id is UNSET else envelope.id)
        if isinstance(command, GetPanel) and command.known is not UNSET and isinstance(reply, Reply) and reply.ok:
            dumped: JsonObject = dump(reply)
            return dumped | {"result": known_parts.leave_out(dumped["result"], command.known)}
        return reply

    def on_token_drop(self, message: JsonObject) -> Reply | JsonObject:
        """Runs `drop`."""
        return self.on_action({**message, "do": Drop.do})

    def on_context_menu(self, message: JsonObject) -> Reply | JsonObject:
        """Runs `menu`."""
        return self.on_action({**message, "do": GetMenu.do})

    def on_room_settings(self, message: JsonObject) -> Reply | JsonObject:
        """Runs `settings`, or with no values returns the settings form."""
        if "values" in message:
            return self.on_action({**message, "do": ChangeSettings.do})
        return self.on_action({**message, "do": GetPanel.do, "panel": SettingsForm.name})

    def on_table_sync(self, message: JsonObject) -> Reply:
        """Applies the leader's report on the host."""
        report = schemas.load(TableSync, message)
        return self._change(lambda state, seat, now: table_sync.apply(state, seat, report, message.keys(), now))

    def request_gm_recovery(self) -> AlertResult:
        """Shows a one-time link to whoever runs the engine, and tells the user where to find it."""
        if link := gm_recovery.issue_link(self._require_room(), self._seat_id):
            self._engine.show_recovery_link(link)
        return AlertResult(Wording.without_room(self._language).say(f"form-reclaim_sent.{self._engine.recovery_place}"))

    def move_out(self) -> str:
        """Returns the room's contents, from which another engine can create it."""
        return moving.move_out(self._require_room(), self._engine.crypto)

    def share_preview(self, preview: Preview | None) -> None:
        """Shows the other pages what this one's user is choosing."""
        if preview:
            self._read_context().token(preview.token)
        self._change(lambda state, seat, now: (seats.with_preview(state, seat, preview), None))

    def _new_room_state(self, request: Enter, browser_id: str) -> tuple[RoomState, UserId]:
        if request.contents is not UNSET:
            return moving.move_in(request.contents, browser_id)
        if request.account is UNSET:
            return presence.first_state(self._seat(UserId(browser_id), request)), UserId(browser_id)
        return presence.first_state(self._seat(request.account, request), browser_id), request.account

    def _change(self, change: Callable[[RoomState, Seat, float], tuple[RoomState, T]]) -> T:
        """Runs a transaction in which this seat changes the fight."""

        def transaction(state: RoomState, now: float) -> tuple[RoomState, T]:
            moving.require_not_frozen(state, now)
            return change(state, seats.find(state, self._seat_id), now)

        return self._require_room().transact(transaction)

    def _run_hook(self, hook: str, message: object) -> Reply | JsonObject:
        if self._room:
            self._room.wait_for_turn()
        else:
            pause()
        self._rate_limit.spend()
        if isinstance(message, Refusal):
            raise message
        if hook not in HOOKS:
            raise unknown_hook(hook)
        return HOOKS[hook](self, json_input.require_object(message))

    def _run(self, command: Command, command_id: str | None) -> Reply | JsonObject:
        match command:
            case Change() | ChatCommand():
                return self._change(
                    lambda state, seat, now: changes.run_for_seat(state, seat, command, command_id, now)
                )
            case Question() if not self._room and not command.needs_room:
                return dispatch.ask(Context(Fight(), Guest()), command, self._language)
            case Question():
                return self._ask(command)
            case SessionRequest():
                pipeline.check_preconditions(self._read_context(), command)
                return success(command.respond(self))
        raise TypeError(f"{command.do} is of no known kind of command.")

    def _ask(self, question: Question) -> Reply:
        """A question writes nothing, unless the GMs must be told what its reply keeps from a player (A2)."""
        context = self._read_context()
        reply = dispatch.ask(context, question, self._language)
        if not reply.ok or context.actor.is_gm or not context.table.settings.secret_ambush:
            return reply
        if found := ambushes.unknown_to(context.fight, question.ambushes(context)):
            # An error would tell the player that something is hidden there.
            with suppress(StorageError):
                self._require_room().transact(lambda state, now: (changes.with_ambushes(state, found), None))
        return reply

    def _read_context(self) -> Context:
        room = self._require_room()
        state = room.read()
        return seats.context_for(state, seats.find(state, self._seat_id), room.clock())

    def _require_room(self) -> Room:
        if not self._room:
            raise Refusal(ErrorCode.NO_ROOM)
        return self._room

    def _seat(self, user: UserId, request: Enter) -> Seat:
        worker = self._engine.directory.store.worker
        return Seat(self._seat_id, user, self._language, frozenset(request.has), worker, self.address)


HOOKS: Mapping[str, Callable[[Session, JsonObject], Reply | JsonObject]] = {
    "hello": Session.hello,
    "enter": Session.enter,
    "exit": Session.exit,
    "onAction": Session.on_action,
    "onTokenDrop": Session.on_token_drop,
    "onContextMenu": Session.on_context_menu,
    "onRoomSettings": Session.on_room_settings,
    "onTableSync": Session.on_table_sync,
}


def unknown_hook(name: object) -> Refusal:
    """Returns the refusal for an event that is not a hook."""
    return schemas.bad_field("hook", phrase("invalid-hook", name=quote(name)))
