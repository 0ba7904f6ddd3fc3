"""The table's widgets side by side and row under row, as large as they fit. It scrolls as a last resort."""

from typing import Any

from PySide6.QtCore import QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from superply_client import wording
from superply_client.window.controls import restyle
from superply_client.window.grid import GridSurface
from superply_client.window.lines import LinesSurface
from superply_client.window.pieces import PiecesSurface
from superply_client.window.surface import LARGEST_SCALE, Surface
from superply_protocol.table import Table

_SURFACES: dict[str, type[Surface[Any]]] = {"grid": GridSurface, "pieces": PiecesSurface}
_SCALES = [LARGEST_SCALE * 0.92**step for step in range(14)]
_GAP = 12

Row = list[tuple[Surface[Any], QSize]]


class Stage(QScrollArea):
    chosen = Signal(str, int, bool)
    """A widget's name, an item's number, and whether it was by a finger."""

    def __init__(self) -> None:
        super().__init__()
        self.surfaces: dict[str, Surface[Any]] = {}
        self._floor = QFrame()
        self.setWidget(self._floor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_table(self, table: Table) -> None:
        """Surfaces outlive updates, so that the focus and a click that is under way do too."""
        before, self.surfaces = self.surfaces, {}
        for name, widget in wording.in_order(table):
            kind = _SURFACES.get(widget.kind, LinesSurface)
            if type(before.get(name)) is kind:
                surface = before.pop(name)
                surface.table, surface.widget = table, widget
            else:
                surface = kind(self._floor, table, widget)
                surface.chosen.connect(lambda item, touched, name=name: self.chosen.emit(name, item, touched))
            self.surfaces[name] = surface
        for surface in before.values():
            surface.hide()
            surface.deleteLater()
        restyle(
            self._floor, "" if any(widget.kind == "grid" for widget in table.widgets.values()) else "felt"
        )
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        floor = QSize(self.width() - self.verticalScrollBar().sizeHint().width(), self.height())
        room = floor - QSize(_GAP, _GAP) if self._floor.property("look") else floor
        zoom = max(1, min(room.width() / 690, room.height() / 530))  # for big screens
        for scale in _SCALES:
            rows = self._rows(scale, zoom, room)
            height = sum(_height(row) + _GAP for row in rows) - _GAP
            if height <= room.height() and all(_width(row) <= room.width() for row in rows):
                break
        self._floor.resize(floor.width(), max(height, floor.height()))
        top = max(0, floor.height() - height) // 2
        for row in rows:
            left = (floor.width() - _width(row)) // 2
            for surface, size in row:
                surface.setGeometry(left, top, size.width(), size.height())
                surface.place_spots()
                surface.show()
                left += size.width() + 2 * _GAP
            top += _height(row) + _GAP

    def _rows(self, scale: float, zoom: float, room: QSize) -> list[Row]:
        rows: list[Row] = []
        for surface in self.surfaces.values():
            if surface.widget.kind != "grid" and not (wording.items(surface.widget) or surface.widget.holes):
                surface.hide()
                continue
            # A board's scale is its share of the room, which is already as big as the screen.
            size = surface.measure(scale if surface.widget.kind == "grid" else scale * zoom, QSizeF(room))
            if rows and _width([*rows[-1], (surface, size)]) <= room.width():
                rows[-1].append((surface, size))
            else:
                rows.append([(surface, size)])
        return rows


def _width(row: Row) -> int:
    return sum(size.width() + 2 * _GAP for _, size in row) - 2 * _GAP


def _height(row: Row) -> int:
    return max(size.height() for _, size in row)
