"""What compiling could change. These run on each wheel, and compare_builds.py compares the two."""

import inspect
import pickle
import random
import subprocess
import sys
import weakref

import pytest
from invalid_calls import INVALID_CALLS, STATE, VIEW

import knockout_whist as kw
from knockout_whist import bots
from knockout_whist._engine import bits, cards
from knockout_whist._engine.lookup_table import LookupTable, create_byte_table, create_table

EACH_POSITION = pytest.mark.parametrize("position", [STATE, VIEW], ids=["state", "view"])


def list_public_names(position):
    return [name for name in dir(position) if not name.startswith("_")]


@EACH_POSITION
def test_every_member_has_a_docstring_and_an_annotated_signature(position):
    for name in list_public_names(position):
        member = inspect.getattr_static(position, name)
        function = member.fget if isinstance(member, property) else getattr(position, name)
        assert function.__doc__, name
        assert inspect.signature(function).return_annotation is not inspect.Signature.empty, name


@EACH_POSITION
def test_no_attribute_can_be_set_or_deleted(position):
    for name in [*list_public_names(position), "new_attribute"]:
        with pytest.raises(AttributeError):
            setattr(position, name, None)
        with pytest.raises(AttributeError):
            delattr(position, name)


def test_positions_support_weak_references_and_are_freed_without_the_collector():
    state = kw.new_game(4, seed=1)
    view = state.view(0)
    view.sample(random.Random(0))
    references = [weakref.ref(state), weakref.ref(view)]
    assert [reference() for reference in references] == [state, view]
    del state, view
    assert [reference() for reference in references] == [None, None]


@EACH_POSITION
def test_pickles_name_no_engine_class(position):
    pickled = pickle.dumps(position)
    assert b"_engine" not in pickled
    assert pickle.loads(pickled) == position


@pytest.mark.parametrize("name", INVALID_CALLS)
def test_invalid_arguments_are_rejected_before_they_reach_the_engine(name):
    error_type, call = INVALID_CALLS[name]
    with pytest.raises(error_type) as error:
        call()
    assert "i64" not in str(error.value)


def test_the_last_seat_can_resign_although_its_move_is_the_sign_bit():
    state = kw.new_game(7, seed=1)
    assert state.why_not(kw.Resign(6)) is None
    resigned = state.apply(kw.Resign(6))
    assert resigned.why_not(kw.Resign(6)).code == "already_out"
    view = pickle.loads(pickle.dumps(resigned)).view(0)
    assert bots.SearchBot(iterations=20, seed=0)(view) in view.legal_actions()


def test_neither_build_imports_the_compiler_support_packages():
    code = "import sys, knockout_whist.bots; print(*sys.modules)"
    loaded_modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "knockout_whist._engine.lookup_table" in loaded_modules
    assert not {"mypy_extensions", "librt"} & set(loaded_modules)


@pytest.mark.parametrize("create", [create_table, LookupTable])
def test_tables_hold_their_values(create):
    # Compiled functions return -113 to signal an error, so it is a special case as a value.
    values = [0, -113, 2**31, 2**63 - 1]
    table = create(values)
    assert [table[index] for index in range(len(values))] == list(table) == values
    assert list(create_byte_table([0, 255])) == [0, 255]
    with pytest.raises(IndexError):
        table[len(values)]


def test_bit_operations_agree_with_python_integers():
    rng = random.Random(0)
    assert [bits.BIT[index] for index in range(63)] == [2**index for index in range(63)]
    for mask in [0, 2**63 - 1, *[rng.getrandbits(size) for size in range(1, 64) for _ in range(9)]]:
        indices = [index for index in range(63) if mask >> index & 1]
        assert bits.popcount(mask) == len(indices)
        assert bits.list_bit_indices(mask) == indices
        assert list(cards.list_cards(mask & cards.ALL_CARDS)) == [i for i in indices if i < 52]
