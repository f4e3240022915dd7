"""The rules, implemented over small integers and bitmasks. Start reading at `public_state.py`.

This package may import only the standard library, so that mypyc can compile it. A name in brackets,
such as [follow], cites the rule of that name in docs/rules.md. `_native.py` and `lookup_table.py`
hold the types that compile to fast code.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # The compiled modules load this from C. PyInstaller bundles it only if it sees an import.
    import knockout_whist__mypyc  # type: ignore[import-not-found]  # noqa: F401
