"""The one index of a window, read a little at a time while nothing else is happening."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, cached_property, partial
from importlib import import_module

from PySide6.QtCore import QObject, Signal

from storyteller_screen import model
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.timing import timer

with on_first_use():
    from pkgutil import walk_packages

    from storyteller_screen.model.cards.markdown import blocks_of
    from storyteller_screen.model.search.campaign_search import Search
    from storyteller_screen.model.search.index import Document, Hit, Kind
    from storyteller_screen.ui.sliced_loading import Loading

_PAUSE = 400  # milliseconds of quiet before reading begins
_SLICE = 0.003  # seconds


class Searcher(QObject):
    games_loaded = Signal()

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self.warm_ups: list[Callable[[], object]] = [partial(blocks_of, "*a*")]
        self._reading = timer(self, _PAUSE, self._read_on)
        self._unread = list(context.campaign.shown_ids)
        context.changed.connect(self.read_later)
        context.closing.connect(self._reading.stop)

    @cached_property
    def search(self) -> Search:
        search = Search(self._context.campaign)
        for place, command in enumerate(self._context.commands):
            document = Document(f"command:{place}", "command", command.title, "", command.menu, command.keywords)
            search.index.put(document)
        return search

    def find(self, text: str, kinds: Collection[Kind] = ()) -> list[Hit]:
        return self.search.find(text, kinds)

    def read_later(self) -> None:
        self._reading.start(_PAUSE)

    @cached_property
    def _loading(self) -> Loading:
        work = partial(_load_code, self._context.campaign.rulebooks, self._context.campaign.shown_ids)
        return Loading(work, ("storyteller_screen", "markdown_it", "rapidfuzz"))

    def _read_on(self) -> None:
        if not self._loading.done:
            self._loading.step()
            self._reading.start(0)
        elif self._unread:
            if (book := self._context.campaign.rulebooks.get(self._unread.pop())) and book.entries:
                self.games_loaded.emit()
            self._reading.start(0)
        elif not self.search.catch_up(_SLICE):
            self._reading.start(0)
        elif self.warm_ups:
            self.warm_ups.pop()()
            self._reading.start(0)


def _load_code(rulebooks: Mapping[str, Rulebook], ids: Iterable[str]) -> None:
    """All that a first search or action would otherwise wait for, short of Qt's part."""
    for id_ in ids:
        rulebooks[id_]
    _load_model()


@cache
def _load_model() -> None:
    for module in walk_packages(model.__path__, f"{model.__name__}."):
        import_module(module.name)
    for name in "rapidfuzz.process", "markdown_it":
        import_module(name)


def searcher_of(context: WindowContext) -> Searcher:
    found = context.findChild(Searcher)
    return found if isinstance(found, Searcher) else Searcher(context)
