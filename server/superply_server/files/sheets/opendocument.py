"""The sheets of an .ods file.

Its XML says "this row, a million times", so it is read as a stream and only cells with text are repeated.
"""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from superply_server.files.sheets.as_typed import as_typed
from superply_server.files.sheets.sheet import Sheet, gather

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


def read_opendocument(content: IO[bytes]) -> Iterator[Sheet]:
    hidden_styles = set()
    events = iterparse(content, ("start", "end"))
    for event, element in events:
        if event == "end" and element.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{_STYLE}name", ""))
        elif event == "start" and element.tag == f"{_TABLE}table":
            rows = gather(_cells(events))
            if element.get(f"{_TABLE}style-name") not in hidden_styles:
                yield Sheet(element.get(f"{_TABLE}name", ""), rows)


def _cells(events: Iterator[tuple[str, Element]]) -> Iterator[tuple[int, int, str]]:
    """The cells up to the end of the table that has just begun."""
    top = 0
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            height = max(1, int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            left = 0
            for cell in element:
                width = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if text := _text(cell):
                    for row in range(top, top + height):
                        yield from ((row, column, text) for column in range(left, left + width))
                left += width
            top += height
            element.clear()


def _text(cell: Element) -> str:
    shown = " ".join(_words(paragraph) for paragraph in cell.findall(f"{_TEXT}p")).strip()
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "date":
        typed = re.fullmatch("0?([0-9]+)/0?([0-9]+)", shown)
        return f"{typed[1]}/{typed[2]}" if typed else cell.get(f"{_OFFICE}date-value", shown)[:10]
    # What a number shows may be rounded, or have a decimal comma. It serves only to tell the format.
    if kind in ("float", "percentage", "currency") and not re.fullmatch("0[0-9]+", shown):
        fraction_format = shown if "/" in shown else ""
        value = float(cell.get(f"{_OFFICE}value", ""))
        return as_typed(value, "%" if kind == "percentage" else fraction_format)
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_words(inner) + (inner.tail or "") for inner in element)
