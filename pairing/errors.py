"""Errors that a user can mend, kept apart from bugs."""

__all__ = ["InputError", "LimitError", "RuleError"]


class RuleError(Exception):
    """The request cannot be met. The message names the cause in words fit for a user."""


class InputError(RuleError):
    """Malformed or contradictory input; `line` counts from 1 where the input has lines."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")
        self.line = line


class LimitError(RuleError):
    """The input is beyond a stated size limit."""
