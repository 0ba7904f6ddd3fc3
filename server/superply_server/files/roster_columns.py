"""Which column of a roster holds what."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from superply_server.files.sheets.sheet import Sheet

# Headers as `key` writes them. Where a file has several for one field, the earlier one here is preferred.
_HEADERS = {
    "first": """firstname first givenname givennames forename forenames fname preferredname nickname
        prenom vorname nombres primernombre voornaam""",
    "last": """lastname last familyname surname lname lastinitial
        apellido apellidos nomdefamille nachname familienname achternaam sobrenome cognome""",
    "preferred": "preferredgivenname preferredfirstname",
    "name": """lastfirst lastnamefirstname namelastfirst lastfirstmiddle lastfirstm sortablename fullname name
        firstlast firstandlastname firstnamelastname firstnamesurname displayname names
        student students pupil pupils child learner
        nom nombre nombrecompleto nome naam alumno estudiante eleve schuler""",
    "username": "username sisloginid loginid login emailaddress email",
    "id": """studentid studentnumber studentno studentnum sisid sisuserid sourcedid idnumber localid pupilid
        identifier id userid stateid upn matricula""",
    "group": """group groups groupname homeroom section sectionname class classname classroom period team room
        table grupo clase groupe classe gruppe klasse""",
    "role": "role roles rolename usertype userrole type",
    "status": "status enrollmentstatus enrollmentstate state",
    "enabled": "enableduser enabled active isactive enrolled",
    "enroll_status": "enrollstatus",
    "staff_id": "teacherid teachernumber staffid",
}
LIST_MARK = re.compile(r"^(?:\(?[0-9]{1,3}(?:[.):]| -)? +|[0-9]{1,3}[.)]|[-*•·–] +)")
_PREFIX = re.compile("^(?:students?|pupils?|childs?)?(?:legal)?")
_LINES_ABOVE_HEADERS, _HEADER_LENGTH = 30, 80
_SAMPLED_ROWS = 200


@dataclass(frozen=True, slots=True)
class Columns:
    header_row: int | None
    places: dict[str, int]
    """The column of each field that the sheet has."""
    guess: str = ""
    """What the teacher should check, where no headers say which name is which.

    Then "first" and "last" are the other way around in the rows that are written like "Lee, Sam".
    """


def key(text: str) -> str:
    """Only the letters and digits, small and unaccented: "First_Name*" gives "firstname"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def headed_columns(sheet: Sheet) -> Columns | None:
    """By the row that has the most known headers, if one of them is for names."""
    candidates = []
    for row in _sample(sheet, 0)[:_LINES_ABOVE_HEADERS]:
        places = _places(sheet, row)
        if places.keys() & {"first", "last", "name", "username", "id"} and not _is_a_student(
            sheet, row, places
        ):
            candidates.append(Columns(row, places))
    return max(candidates, key=lambda columns: len(columns.places), default=None)


def guessed_columns(sheet: Sheet) -> Columns:
    """By what the cells look like, for a bare list."""
    rows = _sample(sheet, 0)
    names: list[int] = []
    ids: list[int] = []
    for column in range(max(len(cells) for cells in sheet.rows)):
        filled = [cell for row in rows if (cell := sheet.cell(row, column))]
        if 2 * len(filled) < len(rows) and names:
            continue
        if 2 * sum(bool(re.fullmatch(r"[A-Za-z-]{0,3}[0-9]{3,}", cell)) for cell in filled) > len(filled):
            ids.append(column)
        elif 2 * sum(could_be_a_name(cell) for cell in filled) > len(filled):
            names.append(column)
    places = {"id": ids[0]} if ids else {}
    # A word above a column of numbers is a header, in whatever language.
    above_ids = sheet.cell(rows[0], ids[0]) if ids else ""
    header_row = rows[0] if above_ids and not re.search("[0-9]", above_ids) else None
    if not names:
        return Columns(header_row, places)
    whole_names = sum(
        ("," if row in sheet.spaced else " ") in LIST_MARK.sub("", sheet.cell(row, names[0])) for row in rows
    )
    if len(names) == 1 or 4 * whole_names > 3 * len(rows):
        return Columns(header_row, places | {"name": names[0]})
    in_two = [row for row in rows if row != header_row and sheet.cell(row, names[1])]
    return Columns(header_row, places | {"first": names[0], "last": names[1]}, _guess(sheet, in_two))


def _guess(sheet: Sheet, rows: list[int]) -> str:
    last_first, first_last = (
        [row for row in rows if (row in sheet.spaced) == each] for each in (True, False)
    )
    if last_first and first_last:
        return (
            'The list has names both like "Lee, Sam" and like "Sam,Lee", and each was read that way; '
            f"check those like row {min(last_first, first_last, key=len)[0] + 1}."
        )
    order = ("last", "first") if last_first else ("first", "last")
    return (
        f"The list has no headers, so it was read as {order[0]} name, then {order[1]} name; "
        f'if that is wrong, add a first row that says "{order[1].title()} name, {order[0].title()} name".'
    )


def _sample(sheet: Sheet, start: int) -> list[int]:
    """The first rows from `start` that have something in them."""
    return list(islice((row for row in range(start, len(sheet.rows)) if sheet.rows[row]), _SAMPLED_ROWS))


def _places(sheet: Sheet, row: int) -> dict[str, int]:
    spellings: dict[str, list[int]] = {}
    for column, header in enumerate(sheet.rows[row]):
        if len(header) > _HEADER_LENGTH:
            continue
        # Also without a remark, as in "Name (required)", or an owner, as in "Student's first name".
        bare = key(re.sub(r"\(.*\)|^\w+\.(?=\w)", "", header))
        owners = (_PREFIX.sub("", bare), bare.removeprefix("student"))
        for spelling in {key(header.replace("#", "number")), bare, *owners}:
            spellings.setdefault(spelling, []).append(column)
    places: dict[str, int] = {}
    for field, known in _HEADERS.items():
        found = [column for each in known.split() for column in spellings.get(each, [])]
        if found := [column for column in found if column not in places.values()]:
            places[field] = _fullest(sheet, row, found)
    # "Name" beside "Surname" is the first name, and "Nom" beside "Prénom" the last.
    if "name" in places and ("first" in places) != ("last" in places):
        header = key(sheet.rows[row][places["name"]])
        if "last" in places and header in ("name", "nombre", "nome"):
            places["first"] = places.pop("name")
        elif "first" in places and key(sheet.rows[row][places["first"]]) in ("prenom", "vorname"):
            places["last"] = places.pop("name")
    return places


def _fullest(sheet: Sheet, header_row: int, columns: list[int]) -> int:
    """The first of `columns` that is mostly filled in. Exports carry many that are always empty."""
    rows = _sample(sheet, header_row + 1)
    filled = {column: sum(bool(sheet.cell(row, column)) for row in rows) for column in dict.fromkeys(columns)}
    most = max(filled.values())
    return next(column for column, count in filled.items() if 2 * count >= most)


def _is_a_student(sheet: Sheet, row: int, places: dict[str, int]) -> bool:
    """Whether the row is "Sam, Lee, student" or "Sam, Child" in a list without headers."""
    if len(places) > 1:
        return False
    (column,) = places.values()
    word = sheet.cell(row, column)
    repeats = sum(sheet.cell(other, column) == word for other in _sample(sheet, 0)) > 1
    return column > 0 and (repeats or key(word) in ("child", "first", "last"))


def could_be_a_name(cell: str) -> bool:
    words = "".join(word for word in cell.split() if "@" not in word)
    return sum(map(str.isalpha, words)) > sum(map(str.isdigit, words))
