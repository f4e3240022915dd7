"""The lazy annotations, the unions and the signature of `Rules`, as introspection sees them."""

import inspect
import random
import subprocess
import sys
from typing import get_args, get_type_hints

import attrs
import pytest

import knockout_whist as kw
from knockout_whist._values.lazy_module import LazyModule


def test_lazily_imported_annotations_resolve_to_the_real_classes():
    assert get_type_hints(kw.PlayerView.sample) == {"rng": random.Random, "return": kw.GameState}
    assert get_type_hints(kw.Start.at) == {"position": kw.Position, "return": kw.Start}
    for annotated in (kw.IllegalActionError, kw.IllegalActionError.__init__):
        hints = get_type_hints(annotated)
        assert (hints["suit"], hints["card"]) == (kw.Suit | None, kw.Card | None)


def test_probing_a_lazy_module_for_a_special_attribute_does_not_import_it():
    module = LazyModule("no_such_module")
    assert not hasattr(module, "__wrapped__")
    with pytest.raises(ModuleNotFoundError):
        _ = module.name


def test_importing_the_package_does_not_import_random():
    code = (
        "import sys; sys.modules.pop('random', None); import knockout_whist; "
        "print('random' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_unions_work_with_isinstance_and_get_args():
    assert get_args(kw.Action) == (kw.Play, kw.ChooseTrump, kw.Pass)
    assert isinstance(kw.Pass(), kw.Action)
    assert not isinstance(kw.Resign(0), kw.Action)
    assert kw.GameWon in get_args(kw.Event)
    assert isinstance(kw.GameWon(0), kw.Event)
    assert "must_follow_suit" in get_args(kw.ErrorCode)


def test_the_rules_constructor_has_each_field_with_its_default():
    parameters = inspect.signature(kw.Rules).parameters.values()
    expected = [(field.name, field.default) for field in attrs.fields(kw.Rules)]
    assert [(parameter.name, parameter.default) for parameter in parameters] == expected
