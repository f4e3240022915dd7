"""Hints, move evaluations and reviews, each with its reason in words.

This package may import the search, the heuristics and the core, but not the tournament.
"""
