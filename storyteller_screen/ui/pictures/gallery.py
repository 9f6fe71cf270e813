"""Decoded pictures for every window. A thread decodes each at the size needed, into a bounded cache."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.widgets.canvas import Canvas

with on_first_use():
    from storyteller_screen.ui.pictures.decoding import decode

MOST_KEPT = 24 * 1024 * 1024  # bytes, unless those in sight take more
_MOST_WAITING = 32  # older requests have scrolled out of sight
_STEP = 128  # pixels; so dragging a window's edge does not decode at every width

_Key = tuple[str, int]  # a digest, and the longer side


class Gallery(QObject):
    _decoded = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._source: Callable[[str], bytes | None] = lambda digest: None
        self._kept: OrderedDict[_Key, QImage] = OrderedDict()  # a null one could not be read
        self._in_sight: set[_Key] = set()  # those painted since the windows were last told to paint
        self._told = False
        self._asked: set[_Key] = set()
        self._waiting: list[_Key] = []
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._decoded.connect(self._keep, Qt.ConnectionType.QueuedConnection)

    def read_from(self, source: Callable[[str], bytes | None]) -> None:
        self._source = source
        self.try_again()

    def try_again(self) -> None:
        self._kept = OrderedDict((key, image) for key, image in self._kept.items() if not image.isNull())

    @property
    def idle(self) -> bool:
        return not self._asked

    @property
    def bytes_kept(self) -> int:
        return sum(image.sizeInBytes() for image in self._kept.values())

    def finish(self, timeout: float = 5) -> None:
        """Qt must not be shut down under a decoding thread."""
        with self._guard:
            self._asked.difference_update(self._waiting)
            self._waiting.clear()
        if thread := self._thread:
            thread.join(timeout)

    def now(self, digest: str, side: int) -> QImage:
        """On the caller's thread, and not kept. It is null if the picture is damaged or gone."""
        with suppress(Refusal):
            return decode(self._source(digest) or b"", QSize(side, side))[0]
        return QImage()

    def image(self, digest: str, side: float) -> QImage | None:
        """Until it is decoded, another size of it, or None. The windows are painted again when it is."""
        key = digest, int(-(-side // _STEP) * _STEP)
        if self._told:
            self._told, self._in_sight = False, set()
        self._in_sight.add(key)
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._asked:
            self._ask(key)
        return next((image for (other, _), image in reversed(self._kept.items()) if other == digest), None)

    def _ask(self, key: _Key) -> None:
        self._asked.add(key)
        with self._guard:
            self._waiting.append(key)
            if len(self._waiting) > _MOST_WAITING:
                self._asked.discard(self._waiting.pop(0))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="decoder", daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while key := self._next():
            self._decoded.emit(key, self.now(*key))

    def _next(self) -> _Key | None:
        with self._guard:
            if not self._waiting:
                self._thread = None
            return self._waiting.pop() if self._waiting else None

    def _keep(self, key: _Key, image: QImage) -> None:
        self._asked.discard(key)
        self._kept[key] = image
        for old in [each for each in self._kept if each not in self._in_sight and each != key]:
            if self.bytes_kept > MOST_KEPT:
                del self._kept[old]
        self._told = True
        for window in QApplication.topLevelWidgets():
            QWidget.update(window)  # a list has an `update` of its own
            areas: list[QAbstractScrollArea] = list(window.findChildren(QAbstractScrollArea))
            for area in areas:
                area.viewport().update()  # an opaque one is not painted with its window


@cache
def gallery() -> Gallery:
    """There is one, as a digest means the same picture in any campaign."""
    return Gallery()


def paint_picture(canvas: Canvas, digest: str, x: float, y: float, width: float, height: float) -> None:
    if not (painter := canvas.painter) or canvas.shown is not None:
        return
    area = QRectF(*(each * canvas.scale for each in (x, y, width, height)))
    on_display = painter.deviceTransform().mapRect(area)
    image = gallery().image(digest, max(on_display.width(), on_display.height()))
    if image is None or image.isNull():
        canvas.box(x, y, width, height, "raised")
        if image is not None:
            canvas.text("Damaged or missing", x, y, width, height, tone="faint", align="centre")
        return
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, image)
