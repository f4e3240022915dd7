"""`LevelBot`, a ladder of opponents. `policies` has levels 1 to 7, and level 8 is the search.

This package may import the heuristics, the search and the core.
"""
