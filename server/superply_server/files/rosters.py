"""A class list, from whatever a school's system exported or a teacher pasted.

Only names, ids and groups leave this module. Passwords, birthdays and addresses stay behind.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from superply_protocol.errors import Illegal
from superply_protocol.limits import NAME_LENGTH
from superply_server.files.roster_columns import (
    LIST_MARK,
    Columns,
    could_be_a_name,
    guessed_columns,
    headed_columns,
    key,
)
from superply_server.files.sheets.reading import read_sheets
from superply_server.files.sheets.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Student:
    first: str
    last: str
    """Empty for a child who is listed by one name."""
    id: str | None = None
    group: str | None = None

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()


@dataclass(frozen=True, slots=True)
class LeftOut:
    row: int
    """As a spreadsheet numbers it, from 1."""
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Student, ...]
    """In the file's order. No two have the same id, but two may have the same name."""
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]


ID_LENGTH = 64
_TITLE_LINES = 3

Entry = dict[str, str]
"""One row: the text of each field that has a column, and its whole "line" if it may be a title."""

_ADULTS = re.compile(
    r"teacher|parent|guardian|relative|mother|father|admin|aide|proctor|staff|faculty|instructor|observer"
    r"|designer|manager|principal|counselor|assistant|^ta$|^taenrollment$"
)
_INACTIVE = re.compile(
    r"inactive|deleted|withdr[ae]wn?|dropped|disabled|suspended|transferred|graduated|archived|exited"
    r"|unenrolled|notenrolled|notactive|^left$"
)
_NOT_A_PERSON = re.compile(
    r"pointspossible|points|date|duedate|(?:class|overall|group)?average|(?:grand)?total(?:students)?[0-9]*"
    r"|[0-9]+(?:students|rows|records)|teststudent|count[0-9]*|page[0-9]+(?:of[0-9]+)?|endof(?:report|list)"
)
_TITLE = re.compile(
    r"(?i)^#|:|\b(?:roster|report|class|students|homeroom|(?:grade|room|period) [0-9]+"
    r"|[0-9]+(?:st|nd|rd|th) grade"
    r"|(?:exported|generated|printed) (?:on|by|at|from))\b|^(?:mr|mrs|ms|miss|dr)\b\.? "
)
_ADDRESS = re.compile(r" ?[<(]?(?<![^ <(])[^ <(@]+@\S+")
_PARTICLES = {
    "al",
    "bin",
    "da",
    "de",
    "del",
    "della",
    "der",
    "di",
    "dos",
    "du",
    "el",
    "la",
    "le",
    "st.",
    "van",
    "von",
}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


def read_roster(data: bytes, filename: str = "") -> Roster:
    """The students in a file, or in pasted text encoded as UTF-8. Raises `Illegal` if there are none."""
    sheets = read_sheets(data, filename)
    sheet, columns = _choose(sheets)
    roles = _roles(sheets)
    warnings = [*sheet.warnings, *_doubts(sheets, sheet, columns, has_roles=bool(roles))]
    students: list[Student] = []
    left_out: list[LeftOut] = []
    holders: dict[str, tuple[int, Student]] = {}
    for row, entry in _entries(sheet, columns):
        student = _with_sound_id(_student(entry), row, warnings)
        first_row, holder = holders.get(student.id or "", (row, None))
        reason = _why_not(student, {"role": roles.get(entry.get("id", ""), "")} | entry)
        if not reason and holder and key(holder.name) == key(student.name):
            reason = f"already listed in row {first_row}"
        if reason:
            left_out.append(LeftOut(row, student.name[: 2 * NAME_LENGTH], reason))
            continue
        if holder:
            warnings.append(
                f"Rows {first_row} and {row} have the same id, so row {row} was read without one."
            )
            student = replace(student, id=None)
        elif student.id:
            holders[student.id] = row, student
        students.append(_within_limits(student, row, warnings))
    if not students:
        why = f" (row {left_out[0].row}: {left_out[0].reason})" if left_out else ""
        raise Illegal(f"No students were found{why}; list one on each row, under First name and Last name.")
    return Roster(tuple(students), tuple(left_out), (*warnings, *_namesakes(students)))


def _choose(sheets: list[Sheet]) -> tuple[Sheet, Columns]:
    """The first sheet with headers for names, or else the first one."""
    headed = [(sheet, columns) for sheet in sheets if (columns := headed_columns(sheet))]
    for wanted in ({"first", "last", "name"}, {"username"}):
        for sheet, columns in headed:
            if _lists_staff(sheet, columns):
                raise Illegal("That file lists teachers; choose the export that lists students.")
            if wanted & columns.places.keys():
                return sheet, columns
    if headed:
        raise Illegal("No column holds names; put First name and Last name, or Name, above the names.")
    sheet = sheets[0]
    lines = [cells for cells in sheet.rows if cells]
    several = len(lines[0]) > 2 and not re.search("[0-9@]", "".join(lines[0]))
    if len(lines) == 1 and (several or all(" " in cell for cell in lines[0])):
        # "Ann, Bo, Cy" is a whole class on one line.
        sheet = replace(sheet, rows=[[cell] for cell in lines[0] if cell])
    return sheet, guessed_columns(sheet)


def _lists_staff(sheet: Sheet, columns: Columns) -> bool:
    """A class list may have a Teacher ID too, but there the ids repeat, or a header speaks of students."""
    if "staff_id" not in columns.places or "role" in columns.places or columns.header_row is None:
        return False
    ids = [entry["staff_id"] for _, entry in _entries(sheet, columns)]
    headers = key(" ".join(sheet.rows[columns.header_row]))
    return len(set(ids)) == len(ids) and not re.search("student|pupil|grade", headers)


def _roles(sheets: list[Sheet]) -> dict[str, str]:
    """Each id's role, from the roles.csv that newer OneRoster and School Data Sync exports keep apart."""
    for sheet in sheets:
        headers = [key(header) for header in sheet.rows[0]]
        if "usersourcedid" in headers and "role" in headers:
            user, role = headers.index("usersourcedid"), headers.index("role")
            return {sheet.cell(row, user): sheet.cell(row, role) for row in range(1, len(sheet.rows))}
    return {}


def _doubts(sheets: list[Sheet], sheet: Sheet, columns: Columns, *, has_roles: bool) -> Iterator[str]:
    if columns.guess:
        yield columns.guess
    if len(sheets) > 1 and not has_roles:
        yield f'Only the sheet "{sheet.name}" was read; to use another, move it to the front.'
    if not columns.places.keys() & {"first", "last", "name"}:
        yield "The file has no names, only user names, so those are used; export it with names if you can."
    elif not any(entry.get("first") or entry.get("name") for _, entry in _entries(sheet, columns)):
        yield "The file has no first names, so last names are used; export it with both if you can."
    if columns.header_row is None:
        return
    if sum(map(bool, sheet.rows[: columns.header_row])) > _TITLE_LINES:
        yield f"Everything above the headers in row {columns.header_row + 1} was taken for a title."
    headers = [key(header) for header in sheet.rows[columns.header_row]]
    below = [row for row in range(columns.header_row + 1, len(sheet.rows)) if row not in sheet.spaced]
    if sheet.separator == "," and (wide := [row for row in below if len(sheet.rows[row]) > len(headers)]):
        yield f"Row {wide[0] + 1} has more cells than there are headers; check it for a stray comma."
    if "sourcedid" in headers and "role" not in columns.places and not has_roles:
        yield "The file does not say who is a student; to leave adults out, use the whole .zip file."


def _entries(sheet: Sheet, columns: Columns) -> Iterator[tuple[int, Entry]]:
    start = 0 if columns.header_row is None else columns.header_row + 1
    headers = sheet.rows[start - 1] if start else None
    for row in range(start, len(sheet.rows)):
        cells = sheet.rows[row]
        if not cells or cells == headers:
            continue
        entry = {field: sheet.cell(row, column) for field, column in columns.places.items()}
        if columns.guess and row in sheet.spaced:
            entry["first"], entry["last"] = entry["last"], entry["first"]
        if not headers or len(headers) == 1:
            entry = _with_whole_name(entry, sheet, row, columns)
        if not headers:
            entry = _unnumbered(entry)
        if sum(map(bool, cells)) == 1 or (not headers and _is_set_apart(sheet, row)):
            entry["line"] = " ".join(cells).strip()
        yield row + 1, entry


def _is_set_apart(sheet: Sheet, row: int) -> bool:
    return row == 0 or not sheet.rows[row - 1] or sheet.rows[row + 1 : row + 2] == [[]]


def _with_whole_name(entry: Entry, sheet: Sheet, row: int, columns: Columns) -> Entry:
    """In a list of whole names, the odd "García López, Ana" or "Ana,García López" runs into the next cell."""
    if "name" not in entry or (beside := columns.places["name"] + 1) in columns.places.values():
        return entry
    name, rest = LIST_MARK.sub("", entry["name"]), sheet.cell(row, beside)
    if row in sheet.spaced and columns.header_row is not None:
        return entry | {"name": ", ".join(sheet.rows[row])}  # all of it is under the one header "Name"
    if not name or rest.islower() or not could_be_a_name(rest):
        return entry
    if row in sheet.spaced:
        return entry | {"name": f"{name}, {rest}"}
    return entry if " " in name else entry | {"name": f"{rest}, {name}"}


def _unnumbered(entry: Entry) -> Entry:
    """A line of a bare list, without its "1." or bullet, and with an id at its end set apart."""
    entry = {field: text if field == "id" else LIST_MARK.sub("", text) for field, text in entry.items()}
    if "first" in entry and not (entry["first"] and entry["last"]):
        entry = {"name": entry["first"] or entry["last"], "id": entry.get("id", "")}
    if not entry.get("id") and (ending := re.fullmatch("(.+) ([0-9]{3,})", entry.get("name", ""))):
        return {"name": ending[1], "id": ending[2]}
    return entry


def _student(entry: Entry) -> Student:
    first, last = entry.get("first", ""), entry.get("last", "")
    if entry.get("name") and not (first and last):
        split_first, split_last = _split_name(entry["name"])
        first, last = first or split_first, last or split_last
    if not entry.keys() & {"first", "last", "name"}:
        first = entry.get("username", "").partition("@")[0]
    first = entry.get("preferred") or first
    if not first:
        first, last = last, ""
    return Student(first, last, entry.get("id") or None, entry.get("group") or None)


def _split_name(name: str) -> tuple[str, str]:
    """First and last, from "Lee, Sam" or "Sam Lee", with "de la" and "Jr." kept in the last."""
    parts = [part.strip() for part in (_ADDRESS.sub("", name) or name.partition("@")[0]).split(",")]
    suffixes = [part for part in parts[1:] if key(part) in _SUFFIXES]
    parts = [part for part in parts if part and part not in suffixes]
    if len(parts) > 1:
        return " ".join(parts[1:]), " ".join([parts[0], *suffixes])
    words = " ".join([*parts, *suffixes]).split()
    start = max(1, len(words) - (2 if words and key(words[-1]) in _SUFFIXES else 1))
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    return " ".join(words[:start]), " ".join(words[start:])


def _why_not(student: Student, entry: Entry) -> str:
    if not any(map(str.isalnum, student.name)):
        return "no name"
    if _NOT_A_PERSON.fullmatch(key(student.name)) or _TITLE.search(LIST_MARK.sub("", entry.get("line", ""))):
        return "not a student's name"
    if _ADULTS.search(key(entry["role"])):
        return f"not a student ({entry['role'][:NAME_LENGTH]})"
    if (
        _INACTIVE.search(key(entry.get("status", "")))
        or key(entry.get("enabled", "")) in ("false", "no", "n", "0")
        or entry.get("enroll_status", "") in ("-2", "-1", "1", "2", "3", "4")  # PowerSchool's 0 is active
        or _INACTIVE.search(key(entry.get("enroll_status", "")))
    ):
        return "not active"
    return ""


def _with_sound_id(student: Student, row: int, warnings: list[str]) -> Student:
    if student.id and re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", student.id):
        warnings.append(f"A spreadsheet rounded the id in row {row} to {student.id}, so it was not kept.")
    elif student.id and len(student.id) > ID_LENGTH:
        warnings.append(f"The id in row {row} is over {ID_LENGTH} characters, so it was not kept.")
    else:
        return student
    return replace(student, id=None)


def _within_limits(student: Student, row: int, warnings: list[str]) -> Student:
    first, last, group = (
        text[:NAME_LENGTH].strip() for text in (student.first, student.last, student.group or "")
    )
    if (first, last) != (student.first, student.last):
        warnings.append(f"The name in row {row} was cut to {NAME_LENGTH} characters.")
    if "\N{REPLACEMENT CHARACTER}" in student.name or re.search(r"\w\?", student.name):
        warnings.append(f"The name in row {row} has lost a letter; export the file again as CSV UTF-8.")
    return Student(first, last, student.id, group or None)


def _namesakes(students: list[Student]) -> Iterator[str]:
    for name, count in Counter(student.name for student in students if not student.id).items():
        if count > 1:
            yield f"{name} is listed {count} times, and was read as {count} students."
