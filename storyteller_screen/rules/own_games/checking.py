"""Finding the first mistake in a game, before anything is made of it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

import msgspec

from storyteller_screen import dice
from storyteller_screen.dice.altering import MOST_DICE
from storyteller_screen.rules.features.moves import attacks_stat
from storyteller_screen.rules.own_games import mistakes
from storyteller_screen.rules.own_games.fights import attack_of, pools_taken
from storyteller_screen.rules.own_games.formulas import RESERVED, Formula, formula
from storyteller_screen.rules.own_games.game import (
    FORMAT,
    OPPONENT,
    Game,
    GameCondition,
    GameField,
    GameFoe,
    GameProcedure,
    GameResult,
    GameStat,
    NumberField,
)
from storyteller_screen.rules.own_games.mistakes import (
    LARGEST,
    LONGEST_LINE,
    LONGEST_NAME,
    LONGEST_PAGE,
    Mistake,
    at,
    at_most,
    need,
    no_longer_than,
    quoted,
)
from storyteller_screen.rules.own_games.pages import page_name
from storyteller_screen.rules.own_games.setups import TAKEN
from storyteller_screen.rules.own_games.stats import GameStats, cap_of, in_order
from storyteller_screen.rules.own_games.written_rolls import written_roll
from storyteller_screen.rules.procedure import NEVER_ENDS, STUCK
from storyteller_screen.rules.rulebook import Rulebook

_NAME = r"[^\W\d_]\w*"  # of what a formula can read
_ID = r"[^\W_][\w-]*"
_OUTCOME = r"\S(.*\S)?"  # of a result or a track, such as "7-9" or "10+"
_NUMBERS = ("number", "pool")


def check(game: Game, base: Rulebook | None) -> GameStats:
    """All that `check_top` leaves. `base` is the rulebook that it extends."""
    stats = _checked_stats(game, base)
    conditions = [each.id for each in base.conditions] if base else []
    for condition in game.conditions:
        with at("condition", condition.id):
            _new(condition.id, _ID, conditions)
            _check_condition(condition, stats)
    _check_pages(game)
    ids = ["area-effect"]
    for procedure in game.procedures:
        with at("procedure", procedure.id):
            _new(procedure.id, f"(?!page-|condition-){_ID}", ids)
            _ProcedureCheck(procedure, stats, conditions).run()
            for result in (each for each in procedure.results if each.start):
                with at("result", result.id):
                    need("procedure", result.start, _both_sides(each.id for each in game.procedures))
    with at("fight"):
        _check_fight(game, stats)
    for foe in game.foes:
        with at("foe", foe.name):
            _check_foe(foe, stats)
    return stats


def _new(id_: str, form: str, taken: list[str]) -> None:
    """Adds it to those that are taken."""
    if len(id_) > LONGEST_NAME or not re.fullmatch(form, id_) or (form != _OUTCOME and id_ != id_.lower()):
        joiners = "underscores" if form == _NAME else "hyphens"
        raise Mistake(f"An id is a short word of letters, digits and {joiners}, which {quoted(id_)} is not.")
    if id_ in taken:
        raise Mistake(f"The name {quoted(id_)} is already taken.")
    taken.append(id_)


def _in_range(*values: int | None) -> None:
    if any(abs(value or 0) > LARGEST for value in values):
        raise Mistake(f"Numbers stop at {LARGEST:,}.")


def _plain_dice(text: str) -> None:
    if (expression := dice.parse(text)).test or expression.label:
        raise Mistake(f"{quoted(text)} is more than dice.")


def check_top(game: Game, built_in: Mapping[str, Rulebook]) -> None:
    if game.format != FORMAT:
        raise Mistake(f"This game is in format {game.format}, and this version reads format {FORMAT}.")
    with at("the game’s id"):
        _new(game.id, _ID, list(built_in))
    if game.extends:
        with at("extends"):
            need("built-in game", game.extends, [id_ for id_, book in built_in.items() if not book.is_own])
    parts = {"stats": game.stats, "conditions": game.conditions, "pages": game.pages, "procedures": game.procedures}
    for plural, things in {**parts, "foes": game.foes}.items():
        at_most(mistakes.MOST_PARTS, things, plural)
    if len(msgspec.json.encode(game)) > mistakes.MOST_BYTES:
        raise Mistake(f"The game is larger than {mistakes.MOST_BYTES:,} bytes, which is the limit.")
    no_longer_than(LONGEST_NAME, title=game.title)


def _check_names(read: Formula, numbers: Collection[str], rolls: Collection[str] = ()) -> None:
    for name in read.names:
        need("number called", name, numbers)
    for _, roll in read.readings:
        need("roll", roll, rolls)


def _checked_stats(game: Game, base: Rulebook | None) -> GameStats:
    inherited = base.stats if base else ()
    taken = [*RESERVED, *TAKEN, "attacks", *(each.key for each in inherited)]
    numbers = [each.key for each in inherited if each.kind in _NUMBERS]
    for stat in game.stats:
        with at("stat", stat.id):
            for key in (stat.id, *[cap_of(stat.id)] * (stat.kind == "pool")):
                _new(key, _NAME, taken)
                numbers += [key] * (stat.kind in _NUMBERS)
    for stat in game.stats:
        with at("stat", stat.id):
            _check_stat(stat, numbers)
    return GameStats(game, base)


def _check_stat(stat: GameStat, numbers: Collection[str]) -> None:
    no_longer_than(LONGEST_NAME, label=stat.label, group=stat.group)
    no_longer_than(LONGEST_LINE, default=str(stat.default))
    if (stat.max is None) == (stat.kind == "pool"):
        raise Mistake("A pool needs a `max`." if stat.max is None else 'Only a pool has a `max`. Add kind = "pool".')
    if stat.formula is not None and stat.kind != "number":
        raise Mistake("Only a plain number has a `formula`.")
    if stat.default is not None and isinstance(stat.default, int) != (stat.kind in _NUMBERS):
        raise Mistake(f"Its `default` must be {'a whole number' if stat.kind in _NUMBERS else 'text in quotes'}.")
    if stat.kind == "dice" and stat.default:
        _plain_dice(str(stat.default))
    _in_range(stat.min, stat.default if isinstance(stat.default, int) else 0)
    for key, written in (("formula", stat.formula), ("max", stat.max)):
        with at(key):
            _check_names(formula(0 if written is None else written), numbers)


def _check_condition(condition: GameCondition, stats: GameStats) -> None:
    _in_range(condition.bonus, *condition.changes.values())
    no_longer_than(LONGEST_NAME, label=condition.label)
    no_longer_than(LONGEST_LINE, summary=condition.summary)
    no_longer_than(LONGEST_PAGE, text=condition.text)
    if abs(condition.dice) > MOST_DICE or not 0 <= condition.rounds <= 999:
        raise Mistake(f"`dice` is from −{MOST_DICE} to {MOST_DICE}, and `rounds` from 0 to 999.")
    for kind in condition.applies_to:
        need("kind of roll", kind, stats.roll_kinds)
    with at("changes"):
        for key in condition.changes:
            need("stat", key, stats.of_kind(*_NUMBERS))


def _check_pages(game: Game) -> None:
    names = set()
    for page in game.pages:
        with at("page", page.title):
            if not page.title.strip() or len(page.title) > LONGEST_NAME:
                raise Mistake(f"A page needs a title of at most {LONGEST_NAME} characters.")
            no_longer_than(LONGEST_PAGE, text=page.text)
            if page_name(page.title) in names:
                raise Mistake("Another page has that title.")
            names.add(page_name(page.title))


class _ProcedureCheck:
    def __init__(self, written: GameProcedure, stats: GameStats, conditions: Sequence[str]) -> None:
        self._written, self._stats = written, stats
        self._conditions, self._pools = _both_sides(conditions), _both_sides(stats.of_kind("pool"))
        dice_fields = [name for name, field in written.fields.items() if _is_dice(field, stats)]
        self._dice = {*_both_sides(stats.of_kind("dice")), *dice_fields}
        self._fixed = {*_both_sides(stats.of_kind(*_NUMBERS)), *written.fields} - self._dice
        self._numbers = {
            *self._fixed,
            *written.rolls,
            *written.questions,
            *(each.id.lower() for each in written.tracks),
        }

    def run(self) -> None:
        written = self._written
        for plural, things in (("fields", written.fields), ("rolls", written.rolls), ("results", written.results)):
            at_most(mistakes.MOST_IN_A_PROCEDURE, things, plural)
        at_most(mistakes.MOST_QUESTIONS, written.questions, "questions")
        at_most(mistakes.MOST_TRACKS, written.tracks, "tracks")
        no_longer_than(LONGEST_NAME, title=written.title)
        no_longer_than(LONGEST_LINE, summary=written.summary)
        taken = [*RESERVED, *TAKEN, *self._stats.all]
        for name, field in written.fields.items():
            with at("field", name):
                _new(name, _NAME, taken)
                self._check_field(field)
        for name, words in written.questions.items():
            with at("question", name):
                _new(name, _NAME, taken)
                no_longer_than(LONGEST_LINE, text=words)
        self._check_rolls(taken)
        with at("labels"):
            for name, label in written.labels.items():
                need("field, roll or question", name, (*written.fields, *written.rolls, *written.questions))
                no_longer_than(LONGEST_NAME, label=label)
        with at("cost"):
            self._check_cost()
        outcomes = [NEVER_ENDS.id, STUCK.id]
        for track in written.tracks:
            with at("track", track.id):
                _new(track.id, _OUTCOME, outcomes)
                no_longer_than(LONGEST_NAME, label=track.label)
                self._check_size(formula(track.size))
        self._check_results()
        if written.difficulty:
            need(
                "number field",
                written.difficulty,
                [n for n, f in written.fields.items() if type(f) in (int, NumberField)],
            )
        if not 0 <= written.minutes <= LARGEST:
            raise Mistake(f"`minutes` is from 0 to {LARGEST:,}.")

    def _check_field(self, field: GameField) -> None:
        match field:
            case ():
                raise Mistake("Its list of stats is empty.")
            case tuple():
                at_most(mistakes.MOST_STATS_READ, field, "stats to choose from")
                for key in field:
                    need("stat", key, self._stats.of_kind(*_NUMBERS, "dice"))
                if len({self._stats.all[key].kind == "dice" for key in field}) > 1:
                    raise Mistake("Its list mixes numbers and dice.")
            case str():
                _plain_dice(field)
            case NumberField():
                at_most(mistakes.MOST_IN_A_PROCEDURE, field.named, "named values")
                no_longer_than(LONGEST_NAME, label=max((field.label, *field.named), key=len))
                _in_range(field.default, *field.named.values())
            case _:
                _in_range(field)

    def _check_rolls(self, taken: list[str]) -> None:
        rolls, needs = self._written.rolls, dict[str, list[str]]()
        for name, text in rolls.items():
            with at("roll", name):
                _new(name, _NAME, taken)
                roll = written_roll(text)
                for each in roll.formulas:
                    if each.only_name not in self._dice:
                        _check_names(each, self._numbers, rolls)
                roll.filled(lambda each: "1d6" if each.only_name in self._dice else 2)
                needs[name] = [read for each in roll.formulas for read in each.reads if read in rolls]
        chain: dict[str, int] = {}
        for name in in_order(needs, "roll"):
            chain[name] = 1 + max((chain[each] for each in needs[name]), default=0)
        if max(chain.values(), default=0) > mistakes.LONGEST_CHAIN:
            raise Mistake(f"At most {mistakes.LONGEST_CHAIN} rolls can depend on one another in a chain.")
        for name in self._written.opposed:
            need("roll", name, rolls)

    def _check_known_beforehand(self, read: Formula, what: str) -> None:
        if any(name in self._numbers and name not in self._fixed for name in read.reads):
            raise Mistake(f"{what} cannot read a roll, a question or a track.")
        _check_names(read, self._fixed)

    def _check_cost(self) -> None:
        if self._written.cost and self._written.tracks:
            raise Mistake("A procedure with tracks has no `cost`. Give its results a `change` instead.")
        for pool, amount in self._written.cost.items():
            need("pool", pool, self._stats.of_kind("pool"))
            self._check_known_beforehand(formula(amount), "A cost")

    def _check_size(self, size: Formula) -> None:
        self._check_known_beforehand(size, "A track’s size")
        if size.text.isdecimal() and not 1 <= int(size.text) <= mistakes.LONGEST_TRACK:
            raise Mistake(f"A track’s size is from 1 to {mistakes.LONGEST_TRACK:,}.")

    def _check_results(self) -> None:
        results, ids = self._written.results, [NEVER_ENDS.id, STUCK.id]
        if not results:
            raise Mistake("It needs at least one result.")
        for result in results:
            with at("result", result.id):
                _new(result.id, _OUTCOME, ids)
                if result is results[-1] and result.when is not None:
                    raise Mistake("The last result has no `when`: it is what happens otherwise.")
                if result is not results[-1] and result.when is None:
                    raise Mistake("Every result but the last needs a `when`.")
                self._check_result(result)

    def _check_result(self, result: GameResult) -> None:
        no_longer_than(LONGEST_NAME, label=result.label)
        no_longer_than(LONGEST_LINE, text=result.text)
        at_most(mistakes.MOST_IN_A_PROCEDURE, (*result.change, *result.gain, *result.lose), "things that it changes")
        with at("when"):
            _check_names(formula(result.when or 0), self._numbers, self._written.rolls)
        tracks = [each.id for each in self._written.tracks]
        for key, noun, amounts, known in (
            ("change", "pool", result.change, self._pools),
            ("fill", "track", result.fill, tracks),
        ):
            with at(key):
                for name, amount in amounts.items():
                    need(noun, name, known)
                    _check_names(formula(amount), self._numbers, self._written.rolls)
        for name in (*result.gain, *result.lose):
            need("condition", name, self._conditions)


def _is_dice(field: GameField, stats: GameStats) -> bool:
    listed = field[:1] if isinstance(field, tuple) else ()
    return isinstance(field, str) or any(key in stats.of_kind("dice") for key in listed)


def _both_sides(names: Iterable[str]) -> list[str]:
    return [prefix + name for name in names for prefix in ("", OPPONENT)]


def _check_fight(game: Game, stats: GameStats) -> None:
    fight, procedures = game.fight, {each.id: each for each in game.procedures}
    if game.extends and fight != type(fight)():
        raise Mistake("A game that extends another keeps that one’s fights.")
    if fight.attack:
        need("procedure", fight.attack, procedures)
        if attack_of(game) is None:
            raise Mistake("An attack has no tracks, and has a result that changes an opponent’s pool.")
    if attack := attack_of(game):
        for name in (each.key for each in attacks_stat(paid_in="").columns if each.key in attack.fields):
            raise Mistake(f"The attack cannot have a field called {quoted(name)}: a sheet’s list of attacks has one.")
    if fight.damage and (attack := attack_of(game)):
        need("pool that the attack takes from, called", fight.damage, pools_taken(attack))
    at_most(6, fight.defenses, "defenses")
    for key in fight.defenses:
        need("stat", key, stats.of_kind(*_NUMBERS, "dice"))
    for written in (fight.down, fight.dead):
        _check_names(formula(written or 0), stats.of_kind(*_NUMBERS))
    if fight.initiative:
        with at("initiative"):
            for each in (roll := written_roll(fight.initiative)).formulas:
                if each.only_name not in stats.of_kind("dice"):
                    _check_names(each, stats.of_kind(*_NUMBERS))
            roll.filled(lambda each: "1d6" if each.only_name in stats.of_kind("dice") else 2)
    if fight.save:
        need("procedure", fight.save, procedures)
    if not 1 <= fight.round_seconds <= 3600:
        raise Mistake("`round_seconds` is from 1 to 3,600.")


def _check_foe(foe: GameFoe, stats: GameStats) -> None:
    if not foe.name.strip():
        raise Mistake("A foe needs a name.")
    no_longer_than(LONGEST_NAME, name=foe.name)
    no_longer_than(LONGEST_PAGE, notes=foe.notes)
    for key, value in foe.stats.items():
        need("stat", key, stats.of_kind(*_NUMBERS) if isinstance(value, int) else stats.of_kind("dice", "text"))
        if isinstance(value, int):
            _in_range(value)
        elif stats.all[key].kind == "dice":
            _plain_dice(value)
