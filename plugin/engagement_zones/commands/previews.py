"""The command with which a page shows the others what its user is choosing."""

from ..protocol.replies import Result
from ..protocol.types import Corners, Name, NonNegative, Position, TargetIds
from ..rules.model import TokenId
from ..storage.room_state import Preview
from .base import SessionRequest, SessionServices, command


@command("preview", only="socket")
class SharePreview(SessionRequest):
    """Shows others a token's planned path, its lines to `targets`, or a circle, in place of the page's last preview.

    Each sees it only as far as they see those tokens. With no `token`, the preview ends.
    """

    token: TokenId | None = None
    path: Corners = ()
    kind: Name | None = None
    unstoppable: bool = False
    targets: TargetIds = ()
    at: Position | None = None
    radius_m: NonNegative = 0
    route: bool = False

    def respond(self, session: SessionServices) -> Result:
        if self.token is None:
            session.share_preview(None)
        else:
            values = self.path, self.kind, self.unstoppable, self.targets, self.at, self.radius_m, self.route
            session.share_preview(Preview(self.token, *values))
        return Result()
