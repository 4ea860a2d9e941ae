"""The rules of pairing, standings and scheduling, free of any database or web framework."""
