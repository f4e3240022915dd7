"""A field added to a frame or a view is serialized automatically, and older JSON still loads."""

import attrs
import pytest
from json_samples import SAMPLES

import knockout_whist as kw
from knockout_whist._values.ranges import BySeat, Count
from knockout_whist.serialization import _format, from_dict, to_dict
from knockout_whist.serialization._errors import DecodeError


@pytest.fixture(autouse=True)
def clear_codec_cache():
    _format.get_codec.cache_clear()
    yield
    _format.get_codec.cache_clear()


def test_a_new_field_of_a_frame_has_its_default_in_an_old_one(monkeypatch):
    @attrs.frozen
    class Frame(kw.Frame):
        bids: BySeat[Count] | None = None

    old_data = to_dict(SAMPLES["frame"][1])
    monkeypatch.setattr(_format, "Frame", Frame)
    codec = _format.get_codec(Frame)
    assert codec.decode(old_data).bids is None
    assert codec.encode(codec.decode(old_data)).endswith(',"bids":null}')
    assert codec.encode(codec.decode(old_data | {"bids": [1, 2]})).endswith(',"bids":[1,2]}')
    with pytest.raises(DecodeError, match="bids: List length must equal players=2, got 3"):
        codec.decode(old_data | {"bids": [1, 2, 3]})


def test_a_new_property_of_a_view_is_written_and_validated_but_may_be_missing(monkeypatch):
    def count_cards(view) -> Count:
        return len(view.hand)

    view = SAMPLES["plain view"][1]
    old_data = to_dict(view)
    monkeypatch.setattr(kw.Position, "card_count", property(count_cards), raising=False)
    _format.get_codec.cache_clear()
    assert to_dict(view) == old_data | {"card_count": 2}
    assert from_dict(old_data, kw.PlayerView) == view
    with pytest.raises(kw.ParseError, match="card_count: the value is inconsistent"):
        from_dict(old_data | {"card_count": 1}, kw.PlayerView)


@pytest.mark.parametrize("annotation", [int, float, BySeat[int], tuple[int, ...] | None])
def test_a_number_without_bounds_raises_an_error_that_names_the_field(annotation):
    cls = attrs.make_class("Bid", {"tricks": attrs.field(type=annotation)})
    with pytest.raises(TypeError, match=r"Bid\.tricks has a number with no range"):
        _format.get_codec(cls)
