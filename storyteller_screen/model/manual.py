"""The manual that ships with the app: its pages, their sections, where its links lead, and searching it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from storyteller_screen.model.search.index import Document, Index

_FIRST = (
    "playing",
    "screen",
    "looking-up",
    "keys",
    "screen-reader",
    "sheets",
    "fights",
    "wizards",
    "dice",
    "time",
    "journal",
    "players-and-paper",
    "preparing",
    "own-material",
    "vaults",
    "own-game",
    "game-format",
    "rulebooks",
    "files",
)
_LAST = ("installing", "performance", "extending", "architecture", "campaign-format")
_HEADING = re.compile(r"(#{1,6}) +(.+)")


class Section(NamedTuple):
    page: str  # its path in the manual: "rulebooks/d20.md"
    title: str
    level: int  # 1 for the top of a page
    text: str  # Markdown, with its heading

    @property
    def anchor(self) -> str:
        """As links in Markdown write it."""
        return re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")

    @property
    def key(self) -> str:
        return f"{self.page}#{self.anchor}"


def folder() -> Path:
    """It stands beside the resources, in the source and in the package alike."""
    return Path(str(resources.files("storyteller_screen.resources"))).parent / "docs"


def shipped_pages() -> dict[str, str]:
    """Each one's text by its path, with what is needed at the table first."""

    def place(path: str) -> tuple[int, str]:
        name, order = re.split(r"[./]", path)[0], (*_FIRST, "", *_LAST)
        return order.index(name if name in order else ""), path

    paths = sorted((each.relative_to(folder()).as_posix() for each in folder().rglob("*.md")), key=place)
    return {path: (folder() / path).read_text(encoding="utf-8") for path in paths}


def _sections(page: str, text: str) -> Iterator[Section]:
    lines, starts, fenced = text.splitlines(), [], False
    for place, line in enumerate(lines):
        fenced ^= line.startswith("```")
        if not fenced and (heading := _HEADING.fullmatch(line)):
            starts.append((place, heading))
    for (start, heading), end in zip(starts, [*(place for place, _ in starts[1:]), len(lines)], strict=False):
        yield Section(page, heading[2].replace("`", ""), len(heading[1]), "\n".join(lines[start:end]))


def target_of(page: str, link: str) -> str:
    """A link on that page, as a path from the top of the manual."""
    path, mark, anchor = link.partition("#")
    return (posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page) + mark + anchor


class Found(NamedTuple):
    section: Section
    words: Sequence[str]  # the beginnings of the words that matched


class Manual:
    def __init__(self, pages: dict[str, str]) -> None:
        self.sections = [section for page, text in pages.items() for section in _sections(page, text)]
        self._index = Index()
        for place, section in enumerate(self.sections):
            prose = re.sub(r"\]\([^)]*\)", "]", section.text)
            self._index.put(Document(f"section:{place}", "note", section.title, text=prose))

    def page(self, path: str) -> list[Section]:
        return [each for each in self.sections if each.page == path]

    def section_at(self, target: str) -> Section | None:
        """A page or a folder stands for its first section."""
        path, _, anchor = target.partition("#")
        sections = (each for each in self.sections if each.page == path or each.page.startswith(f"{path}/"))
        return next((each for each in sections if anchor in ("", each.anchor)), None)

    def find(self, text: str) -> list[Found]:
        return [
            Found(self.sections[int(hit.document.id)], [form for forms in hit.terms for form in forms])
            for hit in self._index.find(text)
        ]
