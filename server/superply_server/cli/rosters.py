"""`superply-server roster`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from superply_server.cli.terminal import load, show_table, warn


def roster(
    file: Annotated[Path, typer.Argument(help="A .csv, .txt, .xlsx, .xls, .ods or .zip file.")],
    as_json: Annotated[bool, typer.Option("--json", help="The students, as JSON.")] = False,
) -> None:
    """Show how a roster file is read. Nothing is saved."""
    from superply_server.files.rosters import read_roster

    read = read_roster(load(file), file.name)
    if as_json:
        listed = [
            {name: text for name, text in asdict(each).items() if text is not None} for each in read.students
        ]
        print(json.dumps(listed, indent=2))
    else:
        rows = [[each.first, each.last, each.id or "", each.group or ""] for each in read.students]
        show_table([["First name", "Last name", "Id", "Group"], *rows])
        print(f"\n{len(rows)} {'student' if len(rows) == 1 else 'students'}")
    for row in read.left_out:
        warn(f"Left out row {row.row}{row.text and f' ({row.text})'}: {row.reason}.")
    for warning in read.warnings:
        warn(warning)
