"""Every error code that a reply can carry, and the exception for a request that is refused."""

from enum import StrEnum, auto

from .phrases import TranslatableError


class ErrorCode(StrEnum):
    """The `code` of an error. Each value is its name in lower case, and is public."""

    # The message itself is wrong.
    BAD_COMMAND = auto()  # a key is missing, unknown or of the wrong type
    OVER_LIMIT = auto()  # something is larger or more frequent than its limit
    BAD_SETTING = auto()  # a setting's value cannot be read
    BAD_FILE = auto()  # a settings file is unreadable or from a newer release
    BAD_SAVE = auto()  # a save is damaged or from a newer release

    # The sender cannot do this here.
    VERSION = auto()  # the client speaks another protocol
    NO_ROOM = auto()  # the connection has not entered a room
    UNKNOWN_ROOM = auto()  # this sidecar does not have the room
    ROOM_MOVING = auto()  # the room is being moved to another engine
    NOT_ALLOWED = auto()  # the sender lacks the permission
    UNCONFIRMED = auto()  # the command had `ask_first`, and the message says what it would do
    DISABLED = auto()  # zones are switched off

    # Something that the command names does not exist, or is hidden from the sender.
    UNKNOWN_TOKEN = auto()
    UNKNOWN_ZONE = auto()
    UNKNOWN_USER = auto()
    UNKNOWN_KIND = auto()
    UNKNOWN_MODE = auto()
    UNKNOWN_SITUATION = auto()
    WHICH_TOKEN = auto()  # a line of chat could mean several tokens, or names none

    # A token's condition forbids it.
    OUT_OF_PLAY = auto()  # the token is out of play
    NO_SIDE = auto()  # the token is in no party
    NOT_ENEMY = auto()  # both tokens are on one side
    NOT_ALLY = auto()  # the mount is an enemy
    DOWN = auto()  # the token is down
    IMMOBILE = auto()  # the token is immobile
    HELD = auto()  # the token is a captive
    NOT_HELD = auto()  # the token is not a captive
    ALREADY_HELD = auto()  # the token has a holder, or the two tokens are in one group
    TOO_FAR = auto()  # the tokens are not at the same point, or a spot is out of range
    WALL_BETWEEN = auto()  # a wall is between the two tokens

    # Zones.
    ALREADY_ENGAGED = auto()  # the token has joined a zone already
    NOT_INSIDE = auto()  # the token does not stand in the zone
    NOT_MEMBER = auto()  # the token has joined no zone
    WHICH_ZONE = auto()  # the command must name one of several zones
    ENGAGED = auto()  # the token's zone restrains it
    ZONE_OVER = auto()  # a zone over capacity accepts no notice
    BAD_CAPACITY = auto()  # the capacity is outside the allowed range

    # Interrupts.
    MOVE_PENDING = auto()  # another move is waiting for answers
    NO_WAIT = auto()  # no move is waiting
    NOT_ASKED = auto()  # the sender has no offer for that token
    OUT_OF_REACH = auto()  # the interrupters cannot reach that place
    MIXED_INTERRUPTERS = auto()  # outsiders cannot interrupt together with a zone's occupants

    # Other rules.
    NO_AMBUSH = auto()  # no hidden token could have interrupted that token's last move
    ONE_CANDIDATE = auto()  # a shot has only one possible target
    OFF_TABLE = auto()  # placement would put the opposing token off the table
    TURN_PASSED = auto()  # the turn has been ended already
    NOT_ACTING_SIDE = auto()  # it is not the phase of the token's side
    ALREADY_ACTED = auto()  # the token's turn in this round has ended
    NO_TURNS = auto()  # no token can take a turn
    LAST_GM = auto()  # the room would have no GM
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    STEP_PASSED = auto()  # the step is no longer the last one

    # The sidecar has failed. These are never raised as a `Refusal`.
    STORAGE = auto()  # see `StorageError`
    INTERNAL = auto()  # any unexpected exception


class Refusal(TranslatableError):
    """The request is wrong or against the rules, and has changed nothing.

    Its message is `error-<code>` in the catalogues, or `error-<code>.<variant>` where a code has several.
    """

    def __init__(self, code: ErrorCode, variant: str | None = None, /, **values: object) -> None:
        super().__init__(f"error-{code}.{variant}" if variant else f"error-{code}", **values)
        self.code = code
