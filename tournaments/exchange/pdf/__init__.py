"""Tables as PDF, for the wall of the playing hall."""

from .pages import PAPERS, write_pdf

__all__ = ["PAPERS", "write_pdf"]
