"""The small immutable values that users pass in and get back: cards, actions, events and setups.

These modules may import only each other and the engine.
"""
