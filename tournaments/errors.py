"""Requests that the site refuses. Each message is written for the user."""


class RefusalError(Exception):
    status = 400


class ForbiddenError(RefusalError):
    """The user's role does not allow it."""

    status = 403


class ConflictError(RefusalError):
    """It does not fit the tournament's current state."""

    status = 409


class InvalidError(RefusalError):
    """Bad input; `field` names the form field to show the message at."""

    status = 422

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
