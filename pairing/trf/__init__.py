"""FIDE's Tournament Report File: TRF16, TRF(x) and TRF-2026.

`roundbook-pair` loads this package once a round, so whatever a clean engine file does not need
(dates, repairs, the writer) is imported on first use.
"""

from pairing.trf.reader import read
from pairing.trf.report import MAX_BYTES, MAX_ROUNDS, Details, Player, Report

__all__ = [
    "MAX_BYTES",
    "MAX_ROUNDS",
    "Details",
    "Objection",
    "Player",
    "Report",
    "objections",
    "read",
    "write",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pairing.trf.officer import Objection, objections
    from pairing.trf.writer import write
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pairing.trf import officer, writer

        return getattr(writer if name == "write" else officer, name)
