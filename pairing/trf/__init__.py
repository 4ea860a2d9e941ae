"""FIDE's Tournament Report File: TRF16, TRF(x) and TRF-2026.

`roundbook-pair` loads this package once a round, so whatever a clean engine file does not need
(dates, repairs, the writer) is imported on first use.
"""

from pairing.trf.reader import read
from pairing.trf.report import Details, Player, Report

__all__ = ["Details", "Player", "Report", "read", "write"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pairing.trf.writer import write
else:

    def __getattr__(name):
        if name != "write":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pairing.trf.writer import write

        return write
