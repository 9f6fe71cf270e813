"""What one procedure of a game reads: its formulas, and which rolls, stats and fields they name."""

import re
from collections.abc import Iterable, Iterator

from storyteller_screen.rules.boards import Tone
from storyteller_screen.rules.own_games.formulas import Formula, formula
from storyteller_screen.rules.own_games.game import OPPONENT, GameProcedure, GameResult, NumberField, in_words
from storyteller_screen.rules.own_games.stats import GameStats, in_order
from storyteller_screen.rules.own_games.written_rolls import written_roll


class Plan:
    """For a procedure that has passed the checks."""

    def __init__(self, written: GameProcedure, stats: GameStats, harms: str = "") -> None:
        self.written, self.stats = written, stats
        self.harms = harms  # for the game's attack: the opponent's pool that it takes from
        self.rolls = {name: written_roll(text) for name, text in written.rolls.items()}
        self.results = {each.id: each for each in written.results}
        self.choices = {name: field for name, field in written.fields.items() if isinstance(field, tuple)}
        self.tracks = [each.id for each in written.tracks]
        self.asked = {*self.rolls, *written.questions}  # what is known only in play
        named = {*self.asked, *written.fields, *stats.all}
        self.tracks_read = {id_.lower(): n for n, id_ in enumerate(self.tracks) if id_.lower() not in named}
        self.rolls_needed = {name: self._rolls_in(roll.formulas) for name, roll in self.rolls.items()}
        self.roll_order = in_order(self.rolls_needed, "roll")
        self.first_roll = next((name for name, needed in self.rolls_needed.items() if not needed), "")
        sides = {name in written.opposed: name for name in reversed(self.rolls) if not self.rolls_needed[name]}
        self.opening_rolls = list(sides.values())  # each side's first
        every = list(self._formulas())
        self.read_by_face = {roll for each in every for how, roll in each.readings if how != "natural"}
        self.read_naturally = {roll for each in every for how, roll in each.readings if how == "natural"}
        self.named_outright = list(dict.fromkeys((*(name for each in every for name in each.names), *written.cost)))
        self.unsummed = self.read_by_face - self.read_naturally - set(self.named_outright)
        names = [*self.named_outright, *(key for keys in self.choices.values() for key in keys)]
        self.own_stats, self.opponent_stats = self._stats_behind(names)
        read = {*self.own_stats, *(OPPONENT + key for key in self.opponent_stats)}
        self.pools_fed_back = list(dict.fromkeys(p for each in written.results for p in each.change if p in read))
        touched = [name for each in written.results for name in (*each.change, *each.gain, *each.lose, each.start)]
        in_rolls = {name for roll in self.rolls.values() for each in roll.formulas for name in each.names}
        self.compared = [name for each in written.results for name in formula(each.when or 0).names]
        self.rating = next((name for name in self.compared if name in self.choices and name not in in_rolls), "")
        self.target = self._target()
        self.difficulty = written.difficulty or self._field_to_reach()
        self.meets_difficulty = bool(self.target and self.difficulty and self.target.only_name == self.difficulty)
        self.has_opponent = bool(written.opposed) or any(name.startswith(OPPONENT) for name in (*names, *touched))

    def _target(self) -> Formula | None:
        """What the first roll must meet, where that alone tells a good result from a bad one."""
        results = self.written.results
        if len(results) != 2 or list(map(self.tone_of, results)) != ["good", "bad"] or self.written.opposed:
            return None
        meets = re.fullmatch(rf"{self.first_roll} *(?:>=|≥)([\w .+\-*/]+)", str(results[0].when).strip())
        if not meets or re.search(r"\b(and|or|if)\b", meets[1]):
            return None
        return None if self._rolls_in([target := formula(meets[1])]) else target

    def _field_to_reach(self) -> str:
        """The number field that a result holds the first roll against, as in "dice >= depth"."""
        whens = (str(each.when).strip() for each in self.written.results)
        names = (found[1] for when in whens if (found := re.fullmatch(rf"{self.first_roll} *(?:>=?|≥) *(\w+)", when)))
        return next((name for name in names if type(self.written.fields.get(name)) in (int, NumberField)), "")

    def key_of(self, roll: str) -> str:
        """What a run asks for it by."""
        return "roll" if roll == self.first_roll else f"roll-{roll}"

    def _formulas(self) -> Iterator[Formula]:
        yield from (each for roll in self.rolls.values() for each in roll.formulas)
        yield from (formula(each.size) for each in self.written.tracks)
        yield from map(formula, self.written.cost.values())
        for result in self.written.results:
            yield from map(formula, (result.when or 0, *result.change.values(), *result.fill.values()))

    def _rolls_in(self, formulas: Iterable[Formula]) -> list[str]:
        return list(dict.fromkeys(name for each in formulas for name in each.reads if name in self.asked))

    def _stats_behind(self, names: list[str]) -> tuple[list[str], list[str]]:
        opponents = [name.removeprefix(OPPONENT) for name in names if name.startswith(OPPONENT)]
        return self.stats.behind(names), self.stats.behind(opponents)

    def rolls_behind(self, result: GameResult) -> set[str]:
        """Those that its changes may read, and the questions too."""
        found = set(self._rolls_in(map(formula, result.change.values())))
        for name in reversed(self.roll_order):
            if name in found:
                found.update(self.rolls_needed[name])
        return found

    def tone_of(self, result: GameResult) -> Tone:
        results = self.written.results
        return result.tone or ("plain" if len(results) == 1 else "bad" if result is results[-1] else "good")

    def label_of(self, name: str) -> str:
        own = name.removeprefix(OPPONENT)
        if label := self.written.labels.get(name):
            return label
        if isinstance(field := self.written.fields.get(name), NumberField) and field.label:
            return field.label
        label = self.stats.all[own].label if own in self.stats.all else in_words(own)
        return label if own == name else f"Opponent’s {label}"
