"""Turns an exception into the error of a reply."""

from ..protocol.replies import ReplyError
from ..rules.errors import ErrorCode, Refusal
from ..storage.errors import StorageError
from .wording import Wording


def reply_error(wording: Wording, error: Exception) -> ReplyError:
    """Returns the code and the message for a refusal, a storage fault, or any other exception."""
    if isinstance(error, StorageError):
        return ReplyError(ErrorCode.STORAGE, wording.explain(error))
    if not isinstance(error, Refusal):
        return ReplyError(ErrorCode.INTERNAL, wording.say("error-internal"))
    values = error.phrase.values
    named = {key: str(values[key]) for key in ("field", "setting", "limit") if key in values}
    return ReplyError(error.code, wording.explain(error), **named)
