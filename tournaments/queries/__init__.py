"""Stored history turned into the rules' types, in a fixed number of queries."""
