'''How a command is declared, and how a message is read into one.

    @command("leave")
    class Leave(TokenChange):
        """A member leaves its zone (D5)."""

        def run(self, context: Context) -> Outcome:
            return declaring.leave(context.table, context.token(self.token))

The fields are the command's keys. Its schema, its TypeScript type and its line in docs/commands.md come from the
fields, the docstring, `permission` and the return type of `result` or `respond`.
'''

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Protocol, TypeVar, dataclass_transform

from ..protocol import schemas
from ..protocol.replies import AlertResult, Result
from ..protocol.types import CommandMessage
from ..rules import consequences
from ..rules.model import Ambush, Token, TokenId
from ..rules.outcome import Outcome
from ..rules.phrases import Concatenation, Phrase, phrase, quote
from ..rules.table import Table
from ..rules.undo import Fight
from ..rules.visibility import Visibility
from ..storage.room_state import Preview
from . import permissions
from .context import Context
from .history import UndoPolicy


@dataclass(frozen=True, kw_only=True)
class Command(CommandMessage):
    """Anything that can be sent as `{"do": ...}`. Most are a `Change` or a `Question`."""

    permission: ClassVar[permissions.Permission] = permissions.PLAYERS
    # False for a command that also works while zones are switched off.
    needs_enabled: ClassVar[bool] = True

    def authorize(self, context: Context) -> None:
        """Refuses a sender who may not send this command with these keys."""
        self.permission.require(context)


@dataclass(frozen=True, kw_only=True)
class Change(Command):
    """A command that may change the fight."""

    @property
    def undo_policy(self) -> UndoPolicy:
        """What the command does to the undo history. Most subclasses override this with a constant."""
        return UndoPolicy.STEP

    @property
    def subject(self) -> TokenId | None:
        """The token that the label of its undo step names."""
        return None

    def starting_fight(self, context: Context) -> Fight:
        """Returns the fight that `run` is applied to. Only a command that first takes steps back overrides this."""
        return context.fight

    def run(self, context: Context) -> Outcome:
        """Applies the rule, or raises a refusal. Menus call this too, so it must have no side effects."""
        raise NotImplementedError

    def result(self, context: Context, outcome: Outcome) -> Result:
        """Returns the result for the sender. `context` has the fight as it is after the command."""
        return Result()

    def tokens_to_put_back(self, context: Context) -> Sequence[Token]:
        """Returns the tokens whose pictures are in the wrong place if the command is refused."""
        return ()


@dataclass(frozen=True, kw_only=True)
class TokenChange(Change):
    """A change that is about one token."""

    token: TokenId

    @property
    def subject(self) -> TokenId | None:
        return self.token


@dataclass(frozen=True, kw_only=True)
class ConfirmableChange(Change):
    """A change that may do more than its sender means, such as a setting that merges zones.

    With `ask_first` it is then refused with `unconfirmed`, whose message says what it would do.
    Sent again with `confirmed`, it is reported in chat even where S10 would not require that.
    """

    ask_first: bool = False
    confirmed: bool = False

    def warnings(self, context: Context, after: Table) -> list[Phrase]:
        """Returns what the sender should confirm, given the settled table that the command would leave."""
        return self.describe(context.visibility, after, "would")

    def describe(self, visibility: Visibility, after: Table, tense: consequences.Tense) -> list[Phrase]:
        """Returns a message that names the change and its consequences, unless the reader may know of none."""
        before = visibility.table
        sentences = self.sentences(visibility, after, tense)
        if not sentences:
            return []
        return [phrase("chat-consequences", cause=self.cause(before, after), sentences=Concatenation(sentences))]

    def sentences(self, visibility: Visibility, after: Table, tense: consequences.Tense) -> list[Phrase]:
        """Returns a sentence for each consequence that the reader may know of."""
        return list(consequences.describe(consequences.compare(visibility.table, after), visibility, tense))

    def cause(self, before: Table, after: Table) -> Phrase:
        """Returns what that message calls this change."""
        return phrase("change-any")


@dataclass(frozen=True, kw_only=True)
class Question(Command):
    """A command that leaves the table as it is. It is answered from the stored state."""

    permission = permissions.ANYONE
    # False for a question that a page may ask before it has entered a room.
    needs_room: ClassVar[bool] = True

    def respond(self, context: Context, language: str) -> Result:
        """Returns the result, or raises a refusal."""
        raise NotImplementedError

    def ambushes(self, context: Context) -> Sequence[Ambush]:
        """Returns what the result keeps from a player, and the GMs are to be told (A2)."""
        return ()


class SessionServices(Protocol):
    """The methods of the sender's session that a `SessionRequest` may call."""

    def request_gm_recovery(self) -> AlertResult:
        """Shows a one-time link to whoever runs the engine."""

    def move_out(self) -> str:
        """Returns the room's contents, from which another engine can create it."""

    def share_preview(self, preview: Preview | None) -> None:
        """Shows the other pages what this one's user is choosing."""


@dataclass(frozen=True, kw_only=True)
class SessionRequest(Command):
    """A command that concerns the sender's seat and not the fight, so a replay does not have it."""

    needs_enabled = False

    def respond(self, session: SessionServices) -> Result:
        """Carries the request out, and returns the result."""
        raise NotImplementedError


Source = Literal["socket", "replay"]
C = TypeVar("C", bound=type[Command])

# The commands that each source accepts, by name.
COMMANDS: Mapping[Source, dict[str, type[Command]]] = {"socket": {}, "replay": {}}


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def command(name: str, *, only: Source | None = None) -> Callable[[C], C]:
    """Makes the class a frozen dataclass, and registers it as the command `name`."""

    def register(cls: C) -> C:
        dataclass(frozen=True, kw_only=True)(cls)
        cls.do = name
        for source, commands in COMMANDS.items():
            if only in (None, source):
                commands[name] = cls
        return cls

    return register


def read_command(message: Mapping[str, object], source: Source) -> Command:
    """Returns the command in a message, or refuses a message whose name or keys are wrong."""
    name = message.get("do")
    if name is None:
        raise schemas.bad_field("do", phrase("invalid-missing"))
    if not isinstance(name, str) or name not in COMMANDS[source]:
        raise schemas.bad_field("do", phrase("invalid-command", name=quote(name)))
    return schemas.load(COMMANDS[source][name], {key: value for key, value in message.items() if key != "do"})
