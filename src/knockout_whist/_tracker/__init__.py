"""`Tracker`, which follows a game that is dealt outside the library.

A tracker is its set-up plus its steps, and holds nothing else. `transitions.apply_step` validates
and applies one step. Entering, correcting, unpickling and loading all go through it.

This package may import only the engine, the values and the game's positions.
"""
