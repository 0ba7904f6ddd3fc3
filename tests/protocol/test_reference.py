from scripts.write_reference import reference
from superply_protocol.messages import REQUESTS
from superply_server.access.rules import RULES


def test_the_message_reference_is_up_to_date():
    [(path, text)] = [(path, text) for path, text in reference().items() if path.suffix == ".md"]
    assert path.read_text(encoding="utf-8") == text, "Run scripts/write_reference.py."


def test_every_request_has_a_rule():
    assert RULES.keys() == REQUESTS.keys() - {"hello"}
