import json

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from superply_protocol.codec import JSON, MSGPACK
from superply_protocol.errors import Refusal
from superply_protocol.patch import apply, diff
from superply_protocol.text import plain

leaves = st.integers(-5, 5).map(lambda number: number * 10**15) | st.text(max_size=3)
keys = st.sampled_from("abcd")
views = st.dictionaries(
    keys,
    st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner), max_leaves=8
    ),
)


@given(views, views)
def test_a_patch_turns_one_view_into_the_other_and_changes_neither(old, new):
    before = json.dumps([old, new])
    assert apply(old, diff(old, new)) == new
    assert diff(new, json.loads(json.dumps(new))) == {}
    assert json.dumps([old, new]) == before


@pytest.mark.parametrize(
    ("view", "patch", "result"),
    [
        ({"a": {"b": "c"}}, {"a": {"b": "d", "c": None}}, {"a": {"b": "d"}}),
        ({"a": [{"b": "c"}]}, {"a": [1]}, {"a": [1]}),
        ({"a": "c"}, {"a": {"b": {"c": None}}}, {"a": {"b": {}}}),
    ],
)
def test_patches_merge_maps_replace_lists_and_delete_on_null(view, patch, result):
    assert apply(view, patch) == result


@given(views)
def test_both_codecs_carry_the_same_message(message):
    assert MSGPACK.decode(MSGPACK.encode(message)) == JSON.decode(JSON.encode(message).decode()) == message


def nested(depth):
    return {"a": nested(depth - 1)} if depth > 1 else {}


def test_sixteen_deep_is_the_deepest():
    assert MSGPACK.decode(msgpack.packb(nested(16))) == nested(16)
    for codec, frame in [
        (MSGPACK, msgpack.packb(nested(17))),
        (MSGPACK, b"\x81\xa1a" + b"\x91" * 5000 + b"\x00"),
        (JSON, '{"a":' + "[" * 5000 + "]" * 5000 + "}"),
    ]:
        with pytest.raises(Refusal, match="16 deep"):
            codec.decode(frame)


@pytest.mark.parametrize(
    "value",
    [float("nan"), float("inf"), 2**53, b"bytes", msgpack.Timestamp(1), msgpack.ExtType(5, b""), {b"k": 1}],
)
def test_what_json_cannot_carry_is_refused_in_msgpack(value):
    with pytest.raises(Refusal):
        MSGPACK.decode(msgpack.packb({"a": value}))


@pytest.mark.parametrize("frame", ['{"a": NaN}', '{"a": 1e999}', '{"a": "\\ud800"}', "[]", "", b"{}"])
def test_odd_json_is_refused(frame):
    with pytest.raises(Refusal):
        JSON.decode(frame)


def test_plain_text_keeps_every_script_and_drops_what_a_screen_would_obey():
    assert plain(" Zoe\u0308 \n\x1b[2J\u202e<b>\ue000 ") == "Zoë [2J<b>"
    assert plain("علی\u200cرضا 李") == "علی\u200cرضا 李"
