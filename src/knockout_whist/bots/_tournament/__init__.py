"""Duplicate tournaments between bots, and their statistics.

It treats every bot alike, so it may import the core but neither the search nor the coach.
"""
