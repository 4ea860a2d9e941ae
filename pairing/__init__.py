"""The rules of pairing, standings and scheduling, free of any database or web framework.

A name is public if its module lists it in `__all__`; docs/python.md describes those.
"""
