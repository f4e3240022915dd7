from collections.abc import Mapping
from typing import Annotated, Literal

import pytest

from knockout_whist.serialization._annotations import expand_aliases

type Small = Annotated[int, "small"]
type Tiny = Small
type Row[T] = Annotated[tuple[T, ...], "row"]
type Reversed[V, K] = Mapping[K, V]

SMALL = Annotated[int, "small"]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (Small, SMALL),
        (Tiny, SMALL),
        (Small | None, SMALL | None),
        (Row[Tiny | None] | None, Annotated[tuple[SMALL | None, ...], "row"] | None),
        (Row[Row[str]], Annotated[tuple[Annotated[tuple[str, ...], "row"], ...], "row"]),
        (Reversed[Small, str], Mapping[str, SMALL]),
        (Literal["a", "b"], Literal["a", "b"]),
    ],
)
def test_aliases_are_expanded_at_every_depth(annotation, expected):
    assert expand_aliases(annotation) == expected
