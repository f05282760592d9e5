"""The command `chat_command`, which reads a line of chat as one of the ordinary commands (C1, C4)."""

from dataclasses import dataclass, replace

from ..commands import permissions
from ..commands.base import Command, command
from ..commands.context import Context
from ..protocol.replies import Result
from ..protocol.types import UNSET, Name, Text, Unset
from ..rules import guests
from ..rules.actors import ChatUser
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import TokenId
from ..rules.text_parsing import normalize
from . import names, words
from .line import Line, Meaning
from .words import Word

_MARKS = ("!", "！")
_SENTENCE_ENDS = "。、.,!?"


@dataclass(frozen=True)
class ChatCommandResult(Result):
    """`understood` is false for a line that is none of our commands."""

    understood: bool


@command("chat_command")
class ChatCommand(Command):
    """A line of chat, spoken as `token` (C1). With `guest`, the leader passes on the line of the guest of that name."""

    text: Text
    token: TokenId | None = None
    guest: Name | Unset = UNSET

    # The command that the line stands for has its own permission.
    permission = permissions.ANYONE
    needs_enabled = False

    def authorize(self, context: Context) -> None:
        if self.guest is not UNSET:
            permissions.LEADER.require(context)

    def typist_context(self, context: Context) -> Context:
        """Returns the context of whoever typed the line, with a player's rights at most."""
        fight, user, role = context.fight, context.actor.user, context.actor.role
        if self.guest is not UNSET:
            fight = replace(fight, table=guests.add(context.table, self.guest))
            user = guests.id_for(self.guest)
            role = fight.table.users[user].role if user in fight.table.users else "spectator"
        actor = ChatUser("player" if role == "gm" else role, user, movable=context.actor.movable)
        return replace(context, fight=fight, actor=actor)

    def interpret(self, context: Context) -> Meaning | None:
        """Returns what the line asks for, or None if it is not a command. `context` is the typist's."""
        text = self.text.strip()
        if not text.startswith(_MARKS):
            return None
        first_line = text[1:].splitlines()[0] if text[1:] else ""
        found = self._split(context, first_line)
        if found is None:
            return None
        word, line = found
        word.permission.require(context)
        if not context.table.settings.enabled:
            raise Refusal(ErrorCode.DISABLED)
        return word.meaning(line)

    def result(self, meaning: Meaning | None) -> ChatCommandResult:
        """Returns the result for the sender."""
        return ChatCommandResult(understood=meaning is not None)

    def _split(self, context: Context, text: str) -> tuple[Word, Line] | None:
        spellings = words.by_spelling(context.table.settings.vocabulary)
        first, *rest = text.split(maxsplit=1) or [""]
        # 「移動妨害 しない」 is one word, and means the opposite of its first half.
        if rest and not first.isascii() and (word := spellings.get(normalize(first + rest[0]).rstrip(_SENTENCE_ENDS))):
            return word, Line(context, "", self.token)
        if word := spellings.get(normalize(first).rstrip(_SENTENCE_ENDS)):
            return word, Line(context, "".join(rest).strip(), self.token)
        # Japanese is often typed with no space. That counts only if the rest fits, since it may be another bot's word.
        for spelling, word in spellings.items():
            if not spelling.isascii() and text.startswith(spelling):
                line = Line(context, text.removeprefix(spelling).lstrip(":：").strip(), self.token)
                is_number = word.argument == "number" and line.argument[:1].isdigit()
                if is_number or (word.argument == "name" and names.matches(line.wording, line.argument)):
                    return word, line
        return None
