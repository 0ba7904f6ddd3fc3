"""The `superply` command itself."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting import need_qt
from tests.servers import free_port

COMMAND = str(Path(sys.executable).with_name("superply"))


def superply(*arguments, typed="", command=(COMMAND,), **variables):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    return subprocess.run(
        [*command, *arguments], input=typed, capture_output=True, text=True, env=env | variables, timeout=60
    )


@pytest.mark.parametrize(
    ("variables", "reason"),
    [({}, "There is no display"), ({"QT_QPA_PLATFORM": "not-installed"}, "Qt cannot open the display")],
)
def test_without_a_display_it_says_so_and_plays_in_text(server, variables, reason):
    played = superply(server.address, typed="quit\n", **variables)
    assert reason in played.stderr
    assert "Play the computer" in played.stdout
    assert played.returncode == 0


def test_without_qt_it_names_the_packages_and_plays_in_text(server):
    without_qt = "import sys; sys.modules['PySide6'] = None; from superply_client.cli import main; main()"
    played = superply(server.address, command=(sys.executable, "-c", without_qt), QT_QPA_PLATFORM="offscreen")
    assert "pip install PySide6-Essentials" in played.stderr
    assert "Play the computer" in played.stdout


def test_an_unreachable_server_is_one_sentence_and_a_failure():
    played = superply(f"127.0.0.1:{free_port()}", "--text")
    assert played.returncode == 1
    assert played.stderr.startswith("Cannot reach")
    assert played.stderr.count("\n") == 1


def test_the_client_imports_without_the_server_or_anything_that_only_unix_has():
    need_qt()
    check = """
import asyncio, subprocess, sys  # these choose their own way by platform
for name in "superply_server redis uvloop fcntl termios pwd grp resource pty tty".split():
    sys.modules[name] = None
import superply_client.cli, superply_client.text, superply_client.window.app
"""
    imported = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True)
    assert imported.returncode == 0, imported.stderr


def test_the_client_names_no_game():
    from superply_server.games.catalog import GAMES

    sources = Path(__file__).parents[2].glob("client/**/*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert [game for game in GAMES if f'"{game}"' in code] == ["superply"], "which is the program's name too"
