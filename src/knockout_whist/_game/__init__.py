"""The public wrappers around the engine's state: game states, views, frames and trackers.

These modules may import only each other, the values and the engine.
"""
