"""The desk: pages for an event's staff."""
