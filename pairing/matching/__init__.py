"""Matchings in general graphs. Vertices count from 0, and a set of them is an integer's bits."""
