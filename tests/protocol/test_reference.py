import subprocess
import sys
from pathlib import Path

from superply_protocol.messages import REQUESTS
from superply_server.access.rules import RULES

ROOT = Path(__file__).parents[2]


def test_the_message_reference_is_up_to_date(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/write_reference.py", tmp_path], check=True)
    fresh, kept = ((folder / "messages.md").read_bytes() for folder in (tmp_path, ROOT / "docs"))
    assert fresh == kept, "Run scripts/write_reference.py."


def test_every_request_has_a_rule():
    assert RULES.keys() == REQUESTS.keys() - {"hello"}
