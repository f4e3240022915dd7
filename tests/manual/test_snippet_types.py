"""The snippet checker reports a type error at its line. .ci/run applies it to the real pages."""

import re
import sys

from check_snippet_types import run_checkers

MARKDOWN = """# A page

```python
import knockout_whist as kw


def start():
    return kw.new_game("four")
```

```pycon
>>> kw.new_game(4).players == 4
True
>>> kw.Play("QS")
Traceback (most recent call last):
TypeError: card must be a Card
>>> for seat in range(2):
...     kw.parse_cards(seat)

```
"""


def test_both_checkers_reject_each_wrong_argument_that_is_not_shown_failing():
    failures = run_checkers({"docs/a-page.md": MARKDOWN}, sys.executable)
    line_numbers_by_checker = {
        checker: re.findall(r"docs/a-page\.md:(\d+)", output)
        for checker, output in failures.items()
    }
    assert line_numbers_by_checker == {"mypy": ["8", "18"], "pyright": ["8", "18"]}
