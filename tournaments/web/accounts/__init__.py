"""Signing in and managing an account."""
