"""Colours, type and sizes. Painted widgets read them at each paint, so a change needs only a repaint."""

from functools import cache
from string import Template

from msgspec import Struct, structs
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from storyteller_screen.rules import data_files

TEXT_SIZE = 14  # pixels, at 100%
SMALL_SIZE = 12
ZOOMS = (80, 90, 100, 110, 125, 150)


class Colours(Struct, frozen=True):
    """Every ink keeps a contrast of 4.5:1 on every ground; a test holds that."""

    window: str
    panel: str
    raised: str  # chips, cards and selected rows
    field: str
    lit: str  # the ground of what is chosen or was rolled
    alarm: str  # the ground of a condition or a warning
    line: str
    plain: str
    faint: str
    accent: str
    good: str
    bad: str
    on_accent: str


THEMES = {
    "dark": Colours(
        window="#15161b",
        panel="#1d1f26",
        raised="#2a2d37",
        field="#15161b",
        lit="#332d20",
        alarm="#472b27",
        line="#383c48",
        plain="#e9e7e2",
        faint="#a3a7b3",
        accent="#e3b252",
        good="#7cc49a",
        bad="#f4937f",
        on_accent="#1a1508",
    ),
    "light": Colours(
        window="#e7e4dd",
        panel="#fbfaf7",
        raised="#ebe8e0",
        field="#ffffff",
        lit="#f7ebcc",
        alarm="#f9e0d9",
        line="#cfcbc0",
        plain="#22232a",
        faint="#595d68",
        accent="#835600",
        good="#1c6a40",
        bad="#a62f19",
        on_accent="#ffffff",
    ),
}


class _Look:
    colours = THEMES["dark"]
    zoom = 100
    applied = False


def colours() -> Colours:
    return _Look.colours


def ink(name: str) -> QColor:
    """A colour by name. A board's tones are among the names."""
    return _colour(getattr(_Look.colours, name))


@cache
def _colour(code: str) -> QColor:
    """Not `cache(QColor)`: reading a Qt class's docstring makes PySide load all its signatures, for 45 ms."""
    return QColor(code)


def px(size: float) -> int:
    """A length at the present zoom."""
    return round(size * _Look.zoom / 100)


def font(size: float = TEXT_SIZE, bold: bool = False, italic: bool = False) -> QFont:
    return _font(px(size), bold, italic)


@cache
def _font(pixels: int, bold: bool, italic: bool) -> QFont:
    made = QFont(family())
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setItalic(italic)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def family() -> str:
    """Inter ships with the app, so that the screen and its printouts measure the same everywhere."""
    for name in ("Inter-Regular.otf", "Inter-SemiBold.otf"):
        file = data_files.located(f"fonts/{name}")
        if QApplication.platformName() == "windows":  # a font with no file would go into a PDF as outlines
            QFontDatabase.addApplicationFont(str(file))
        else:  # offscreen on Windows, Qt cannot open a path with letters from outside the system's code page
            QFontDatabase.addApplicationFontFromData(file.read_bytes())
    return "Inter"


def apply(name: str, zoom: int) -> None:
    chosen, zoom = THEMES.get(name, THEMES["dark"]), zoom if zoom in ZOOMS else 100
    if _Look.applied and (chosen, zoom) == (_Look.colours, _Look.zoom):
        return
    _Look.colours, _Look.zoom, _Look.applied = chosen, zoom, True
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(_palette())
    app.setFont(font())
    sizes = {f"px{size}": f"{px(size)}px" for size in range(1, 33)}
    app.setStyleSheet(Template(data_files.read("style.qss").decode()).substitute(structs.asdict(chosen) | sizes))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(ink("raised"), ink("panel"))
    for name, roles in {
        "plain": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "field": (role.Base,),
        "raised": (role.AlternateBase, role.ToolTipBase),
        "faint": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Link, role.LinkVisited),
        "on_accent": (role.HighlightedText,),
    }.items():
        for each in roles:
            palette.setColor(each, ink(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, ink("faint"))
    return palette
