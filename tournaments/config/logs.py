"""Log lines carry the request's id, and never a path as it was typed.

Private links, invitations and password resets are secrets in a path, and the tools promise to
keep no names. So a log shows no query, and of a path's variable parts only slugs and numbers.
"""

import logging
import traceback
from contextvars import ContextVar
from typing import Any

request_id: ContextVar[str] = ContextVar("request_id", default="-")


def safe_path(request: Any) -> str:
    match = getattr(request, "resolver_match", None)
    if not match:
        return "(no route)"

    words = {name: each for name, each in match.kwargs.items() if isinstance(each, str) and each}
    path = str(request.path)
    for name in sorted(words, key=lambda name: -len(words[name])):
        if name != "slug":
            path = path.replace(words[name], f"<{name}>")
    return path


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{request_id}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        line = logging.makeLogRecord(record.__dict__)
        request = getattr(record, "request", None)
        line.request_id = getattr(request, "id", None) or request_id.get()
        if path := getattr(request, "path", None):
            shown = safe_path(request)
            # Django escapes the arguments of its own messages.
            escaped = path.encode("unicode_escape").decode("ascii")
            if isinstance(line.args, tuple):
                line.args = tuple(shown if each in (path, escaped) else each for each in line.args)
            kind, _error, trace = line.exc_info or (None, None, None)
            if kind and "/tools/" in shown:
                # An exception's message may quote the input.
                line.exc_info = None
                line.exc_text = "".join([*traceback.format_tb(trace), kind.__name__])
        return super().format(line)
