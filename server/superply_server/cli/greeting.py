"""Telling whoever started the server where to connect."""

import os
import sys

import ifaddr

from superply_server.cli.settings import Settings


def say(line: str) -> None:
    print(line, flush=True)


def greet(settings: Settings, port: int) -> None:
    links = [f"http://{host}:{port}" for host in _hosts(settings.host)]
    lines = ["Superply is running.", *(f"  Play:     {link}" for link in links)]
    lines.append(f"  Or run:   superply {links[0].removeprefix('http://')}")
    if sys.stdout.isatty():
        lines.append(f"  Teachers: {links[0]}/teacher#key={settings.admin_key}")
    else:  # this is going to a log
        kept = (
            "SUPERPLY_ADMIN_KEY" if os.environ.get("SUPERPLY_ADMIN_KEY") else settings.data_dir / "admin.key"
        )
        lines.append(f"  Teachers: {links[0]}/teacher#key=KEY, with the key in {kept}")
    say("\n".join(lines))


def _hosts(host: str) -> list[str]:
    """The addresses to type, those that other machines can use first."""
    if host not in ("0.0.0.0", "::", ""):
        return [f"[{host}]" if ":" in host else host]
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [*(ip for ip in own if not ip.startswith(("127.", "169.254."))), "localhost"]
