"""Generators that store nothing."""
