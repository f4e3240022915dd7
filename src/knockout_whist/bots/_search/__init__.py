"""`SearchBot`, and the determinized Monte Carlo search that it shares with the coach.

`determinization` samples the hidden hands, biased by an `opponent_model`. `rollouts` plays each of
the `candidates` to the end of the round, and `value_network` scores the result from its `features`.
`sequential_halving` divides the budget between the moves.

This package may import the heuristics and the core, but not the coach or the tournament.
"""


def yield_to_interpreter() -> None:
    """Let other threads and signal handlers run.

    They run only between bytecodes, so mypyc must never compile this function.
    """
