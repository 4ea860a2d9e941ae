"""The Roundbook website."""
