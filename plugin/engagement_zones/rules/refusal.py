"""The one way in which a command fails."""


class Refusal(Exception):
    """`code` is for programs. `reason` picks one of the code's wordings, and `figures` fill it in."""

    def __init__(self, code: str, reason: str = "plain", /, **figures: object) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.figures = figures
