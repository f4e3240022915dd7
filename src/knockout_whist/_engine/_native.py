"""`i64`, a plain `int` in pure Python that mypyc compiles to a signed 64-bit integer.

Compiled arithmetic on it has no overflow check, so use `int` for any value that a user can make
large, such as a seed or a move number. It also lacks the methods of `int`, and mypyc boxes a
conditional expression that mixes the two types.

This module is never compiled, because mypyc would drop the branch that runs.
"""

from typing import TYPE_CHECKING

__all__ = ["i64"]

if TYPE_CHECKING:
    from mypy_extensions import i64
else:
    i64 = int
