import pytest

from superply_client import Address


@pytest.mark.parametrize(
    ("typed", "socket_url"),
    [
        ("room12", "ws://room12:8765/ws"),
        (" 192.168.1.20:9000\n", "ws://192.168.1.20:9000/ws"),
        ("::1", "ws://[::1]:8765/ws"),
        ("[fe80::2]:9000", "ws://[fe80::2]:9000/ws"),
        ("HTTP://Room12:8765/", "ws://room12:8765/ws"),
        ("http://school.example", "ws://school.example/ws"),
        ("<https://school.example/math/?from=mail#code=BCDFGH>", "wss://school.example/math/ws"),
        ("https://school.example/math/teacher", "wss://school.example/math/ws"),
        ("wss://school.example/math/ws", "wss://school.example/math/ws"),
        ("ws://ws", "ws://ws/ws"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, socket_url):
    address = Address.parse(typed)
    assert address.socket_url == socket_url
    assert Address.parse(str(address)).socket_url == socket_url


def test_a_link_carries_a_code_or_a_token_and_never_shows_the_token():
    assert Address.parse("http://host:8765/#code=BCDFGH").code == "BCDFGH"
    private = Address.parse("http://host:8765/#token=s3cret")
    assert private.token == "s3cret"
    assert "s3cret" not in f"{private} {private!r}"


@pytest.mark.parametrize(
    "typed", ["", "my server", "host:port", "host:99999", "ftp://host", "http://", "a..b", "[::"]
)
def test_anything_else_gets_an_example_to_follow(typed):
    with pytest.raises(ValueError, match="It looks like"):
        Address.parse(typed)
