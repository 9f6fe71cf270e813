"""From a key to the painted window, in the example campaign and in far larger ones."""

import gc
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

from measuring import Row, ms, percentile, ratio, timed, within_a_frame
from msgspec.structs import replace
from processes import probe
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from storyteller_screen import rulebooks
from storyteller_screen.exchange.packs.pack_file import MAX_PIECES, write_pack
from storyteller_screen.model import settings
from storyteller_screen.model.campaign import sheet_results
from storyteller_screen.model.campaign.game_view import combatants, heroes
from storyteller_screen.model.campaign.records import Character, Line, Note, OwnGame, Record, StoredTable
from storyteller_screen.model.cards import pages, rule_cards
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.model.encounter import corrections, encounter, foes
from storyteller_screen.model.example import furnish
from storyteller_screen.model.games import game_editing
from storyteller_screen.model.library import notes
from storyteller_screen.model.library.pictures import with_bytes
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.model.runs import runs, setups
from storyteller_screen.rules.own_games.starters import starters
from storyteller_screen.rules.reference import plain_text
from storyteller_screen.storage.campaign_file import CampaignFile, read_only
from storyteller_screen.storage.database import Database
from storyteller_screen.storage.destination import Destination
from storyteller_screen.storage.folders import Folders
from storyteller_screen.ui.app import application
from storyteller_screen.ui.app.controller import Controller
from storyteller_screen.ui.app.window import MainWindow
from storyteller_screen.ui.cards import layout as card_layout
from storyteller_screen.ui.cards import words as card_words
from storyteller_screen.ui.panels.game_editor.editor import GameEditor
from storyteller_screen.ui.panels.screen.panel import ScreenPanel
from storyteller_screen.ui.panels.transfers.packs import preview_pack
from storyteller_screen.ui.search.searcher import searcher_of

_QUERIES = [
    "shaken",
    "frightend",
    "tower shield",
    "heavy cover",
    "bandit 2 -7",
    "2d8+7 vs 15",
    "carousing",
    "time points",
]
_REPEATS = 100
_CONTROL = Qt.KeyboardModifier.ControlModifier


def padded_campaign(folder: Path, *, notes: int = 0, lines: int = 0, people: int = 0) -> Path:
    """The example, padded with sentences drawn from the reference's words and with foes kept for reuse."""
    books, rng = rulebooks.load_all(), random.Random(1)
    words = [word for book in books for entry in book.entries for word in plain_text(entry).split() if word.isalpha()]

    def text(length: int) -> str:
        return " ".join(rng.choices(words, k=length))

    with closing(Database.blank()) as database:
        furnish(campaign := open_campaign(books, database))
        records: list[Record] = list(with_bytes(database, database.records()))
    cast = campaign.all(Character)
    records += [Note(id=campaign.new_id(), title=text(3), text=text(40)) for _ in range(notes)]
    records += [
        replace(cast[-1], id=campaign.new_id(), name=text(2), kind="template") for _ in range(people - len(cast))
    ]
    records += [
        Line(id=campaign.new_id(), text=text(6), kind="roll", working="1d20 [14] + 5", public=n % 3 > 0, session=1)
        for n in range(lines)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    CampaignFile.create(path := folder / "bench.storyteller", Folders(folder, folder), records).close()
    return path


def rest(seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)


@contextmanager
def window_on(path: Path) -> Iterator[MainWindow]:
    application.prepare()
    controller = Controller(rulebooks.load_all(), Folders(path.parent, path.parent))
    controller.start(path)
    assert controller.window
    gc.freeze()
    controller.window.activateWindow()
    searcher_of(controller.window.context).search.catch_up()
    rest(2)
    yield controller.window
    controller.window.close()
    controller.window.deleteLater()
    rest(0.1)


def painted(action: Callable[[], object]) -> float:
    """Two turns of the event loop: one to lay out, one to paint. Then 50 ms, as between a quick typist's keys."""

    def act() -> None:
        action()
        QApplication.processEvents()
        QApplication.processEvents()

    taken = timed(act)
    rest(0.05)
    return taken


def _typing(window: MainWindow, queries: list[str], focus: Callable[[], object]) -> list[float]:
    times = []
    for query in queries:
        focus()
        field = window.focusWidget()
        times += [painted(partial(QTest.keyClicks, field, letter)) for letter in query]
        QTest.keyClick(field, Qt.Key.Key_A, _CONTROL)
        QTest.keyClick(field, Qt.Key.Key_Backspace)
    return times


def acting(window: MainWindow) -> dict[str, list[float]]:
    """In the Combat layout, with a long ritual open in front."""
    campaign = window.context.campaign
    window.layouts.switch("Combat")
    run = setups.start(campaign, "multiverse.ritual", {"total_cost": 400, "failure_threshold": 30})
    foe = combatants(campaign)[4]
    rest(0.3)
    times: dict[str, list[float]] = {"A roll": [], "A wizard's roll": [], "A damage": [], "A next turn": []}
    for turn in range(_REPEATS):
        if runs.view_of(campaign, run.id).state.outcome:
            run = runs.again(campaign, run.id)
            rest(0.2)
        times["A roll"].append(painted(partial(window.context.open, "roll:2d8+7 vs 15")))
        times["A wizard's roll"].append(painted(partial(runs.answer, campaign, run.id)))
        pool = sheet_values.pools(campaign.playing)[0].key
        times["A damage"].append(
            painted(partial(sheet_values.adjust, campaign, foe.id, campaign.playing.id, pool, turn % 2 * 6 - 3))
        )
        times["A next turn"].append(painted(partial(encounter.next_turn, campaign)))
    return times


def search(folder: Path) -> Iterator[Row]:
    with window_on(padded_campaign(folder, notes=5000)) as window:
        yield within_a_frame("A search keystroke, 5,000 entries", _typing(window, _QUERIES * 2, window.search.setFocus))


def actions(folder: Path) -> Iterator[Row]:
    with window_on(padded_campaign(folder / "quick")) as window:
        for what, times in acting(window).items():
            yield within_a_frame(f"{what}, painted", times)
    commit = Destination.bring_up_to_date

    def slow_commit(*arguments: object) -> int:
        time.sleep(0.1)
        return commit(*arguments)  # type: ignore[arg-type]

    with (
        patch.object(Destination, "bring_up_to_date", slow_commit),
        window_on(padded_campaign(folder / "slow")) as window,
    ):
        every = [time for times in acting(window).values() for time in times]
        yield within_a_frame("All four, each commit slowed to 100 ms", every)


def fight(folder: Path) -> Iterator[Row]:
    """Four heroes and ten foes in the Combat layout. Enter rolls all that an attack asks for."""
    with window_on(padded_campaign(folder)) as window:
        campaign = window.context.campaign
        foe = next(each for each in combatants(campaign) if each.kind == "foe")
        foes.summon(campaign, foe, 14 - len(combatants(campaign)))
        window.layouts.switch("Combat")
        window.context.open("attack:")
        rest(0.3)
        attacks, turns = [], []
        for _ in range(_REPEATS):
            turns.append(painted(partial(QTest.keyClick, window.focusWidget(), Qt.Key.Key_Return, _CONTROL)))
            before, last = combatants(campaign), corrections.latest(campaign)
            attacks.append(painted(partial(QTest.keyClick, window.focusWidget(), Qt.Key.Key_Return)))
            assert len(before) == 14
            assert corrections.latest(campaign) != last
            with campaign.change("healing"):  # so that the fight lasts
                for each in before:
                    campaign.put(each)
            rest(0.05)
    yield within_a_frame("An attack in a fight of 14, painted", attacks)
    yield within_a_frame("Its next turn, painted", turns)


def game_editor(folder: Path) -> Iterator[Row]:
    """The name of a result is changed in a starter that the campaign plays, so each save revises the game."""
    with window_on(padded_campaign(folder)) as window:
        campaign = window.context.campaign
        settings.play(campaign, game_editing.begin(campaign, "Bench", starters()[0]).id)
        editor = GameEditor(window.context, (own := campaign.all(OwnGame)[0]).id)
        editor.show_part(editor.reading.forms.all("procedure")[0].key)
        rest(0.5)
        times = []
        for turn in range(_REPEATS // 2):
            result = next(view.form for view in editor.part.views() if view.form.kind == "result")
            times.append(painted(partial(editor.commit, result, "name", f"Result {turn}")))
            assert campaign.need(OwnGame, own.id) != own
            own = campaign.need(OwnGame, own.id)
        editor.accept()
    yield within_a_frame("Saving a box in the game editor", times)


def _forget_cards(panel: ScreenPanel) -> None:
    """All that is remembered of cards that have been shown."""
    panel.view._replaced.clear()
    panel.campaign._by_character.clear()
    for module in (sheet_results, rule_cards, card_layout, card_words):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def screen(folder: Path) -> Iterator[Row]:
    """Untitled's first page, made up to 15 cards with characters, notes and a table."""
    with window_on(padded_campaign(folder)) as window:
        context, campaign = window.context, window.context.campaign
        panel, party = context.show_panel("screen"), heroes(campaign)
        assert isinstance(panel, ScreenPanel)
        own = [f"table:{each.id}" for each in campaign.all(StoredTable)] + [f"note:{n.id}" for n in campaign.all(Note)]
        people = [f"character:{each.id}" for each in combatants(campaign)]
        full = pages.add_page(campaign, "Full", [*panel.page.cards[:9], *own, *people][:15])
        empty = pages.add_page(campaign, "Empty")
        shown, chosen = [], []
        afflicted: dict[str, list[float]] = {"journal": [], "timers": []}  # by the panel beside the Screen
        for turn, beside in enumerate(each for each in afflicted for _ in range(_REPEATS // 2)):
            context.show_panel(beside, focus=False)
            painted(partial(panel.turn_to, empty.id))
            pages.rename(campaign, empty, f"Empty {turn}")  # the panel keeps no card through such a change
            _forget_cards(panel)
            shown.append(painted(partial(panel.turn_to, full.id)))
            hero = party[1 + turn % 3].id
            chosen.append(painted(partial(context.cards.choose_check, hero, "Perception")))
            condition = campaign.playing.conditions[turn % len(campaign.playing.conditions)].id
            afflicted[beside].append(painted(partial(conditions.afflict, campaign, [hero], "untitled", condition)))
            afflicted[beside].append(painted(partial(conditions.cure, campaign, hero, "untitled", condition)))
            context.cards.choose_check(party[0].id, "Stealth")
        assert len(panel.view.cards) == 15
    slow = percentile(shown, 0.95)
    yield Row("A page of 15 cards, shown afresh", f"{ms(slow)} (median {ms(median(shown))})", "", "50 ms", slow < 50)
    yield within_a_frame("… after choosing another character", chosen)
    yield within_a_frame("… after a change of condition", afflicted["timers"])
    yield within_a_frame("… and with the journal in sight too", afflicted["journal"])


def scale(folder: Path) -> Iterator[Row]:
    measured: dict[str, list[float]] = {}
    checks = []
    for lines, people in ((100_000, 500), (10_000, 50)):
        path = padded_campaign(folder / str(lines), lines=lines, people=people)
        found = {}
        checks.append(median(timed(partial(_check_whole, path)) for _ in range(3)))
        if sys.platform == "linux":
            found["Opening"] = median(probe(path.parent, "app", "painted", str(path))[0] for _ in range(7))
        with window_on(path) as window:
            found["Acting"] = median(time for times in acting(window).values() for time in times)
            found["The search box"] = median(_typing(window, _QUERIES, window.search.setFocus))
            in_journal = partial(window.context.show_panel, "journal")
            found["Searching the journal"] = median(_typing(window, ["shield", "zebra", "heavy cover"] * 2, in_journal))
        for what, taken in found.items():
            measured.setdefault(what, []).append(taken)
    for what, (large, small) in measured.items():
        yield ratio(f"{what}, 100,000 lines and 500 characters", large, small, 1.3)
    yield Row("Checking every line, just after such an opening", ms(checks[0]), ms(checks[1]))


def _check_whole(path: Path) -> None:
    read_only(path).close()


def _chained_notes(ending: str) -> list[Note]:
    """Each mentions the next, so that a change to the last one makes every one of them differ."""
    texts = [f"{'Some words to read aloud. ' * 20}Go on to [[Room {n + 1}]]." for n in range(MAX_PIECES - 1)]
    return [Note(id=str(n), title=f"Room {n}", text=text) for n, text in enumerate([*texts, ending])]


def _import_pack(window: MainWindow, path: Path) -> None:
    preview_pack(window.context, path)
    QApplication.processEvents()
    (dialog,) = [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()]
    QTest.keyClick(dialog, Qt.Key.Key_Return)


def imports(folder: Path) -> Iterator[Row]:
    path, times = folder / "rooms.storypack", []
    with window_on(padded_campaign(folder)) as window:
        window.context.show_panel("notes")
        before = len(window.context.campaign.all(Note))
        for ending in ("The way out.", "A dead end."):
            write_pack(path, _chained_notes(ending))
            times.append(painted(partial(_import_pack, window, path)))
        assert len(window.context.campaign.all(Note)) == before + 2 * MAX_PIECES
    first, revised = times
    yield Row("A revised pack of 2,000 notes, previewed and imported", ms(revised), ms(first), "3 s", revised <= 3000)


def long_notes(folder: Path) -> Iterator[Row]:
    with window_on(padded_campaign(folder, notes=2000)) as window:
        context, campaign = window.context, window.context.campaign
        window.layouts.switch("Prep")
        others = campaign.all(Note)[-400:]
        rooms = (
            f"## Room {n}\n\n{each.text} [[{each.title}]] 2d6\n\n> {each.title}\n\n" for n, each in enumerate(others)
        )
        long = notes.add(campaign, "Long", "".join(rooms)[:100_000])
        assert len(long.text) == 100_000

        def pressed(*keys: Qt.Key) -> list[float]:
            return [painted(partial(QTest.keyClick, window.focusWidget(), key)) for key in keys]

        yield Row("A note of 100 KB, first shown", ms(painted(partial(context.open, f"note:{long.id}"))))
        yield within_a_frame("A page down in it", pressed(*[Qt.Key.Key_PageDown] * 30))
        switches = [each for _ in range(10) for key in (Qt.Key.Key_E, Qt.Key.Key_Escape) for each in pressed(key)]
        yield Row("From reading it to writing, or back", ms(percentile(switches, 0.95)))
        pressed(Qt.Key.Key_E)
        yield within_a_frame("A keystroke in it", pressed(*[Qt.Key.Key_A, Qt.Key.Key_Space] * 25))
        pressed(Qt.Key.Key_Escape)
        assert len(campaign.need(Note, long.id).text) == 100_050
        context.show_panel("tree")
        yield within_a_frame("An arrow in a tree of 2,000 notes", pressed(*[Qt.Key.Key_Down] * 50))
        pressed(Qt.Key.Key_Slash)
        letters = [Qt.Key.Key_T, Qt.Key.Key_H, Qt.Key.Key_E, *[Qt.Key.Key_Backspace] * 3]
        yield within_a_frame("A keystroke in its filter", pressed(*letters * 8))
