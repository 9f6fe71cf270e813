"""A skill check against a tier and difficulty of the Storyteller's choosing."""

from collections.abc import Sequence
from typing import Annotated

from storyteller_screen.rulebooks.untitled import verdicts
from storyteller_screen.rulebooks.untitled.numbers import GRADES, GRANDMASTER, LEGENDARY, TIERS
from storyteller_screen.rulebooks.untitled.roller import Roller
from storyteller_screen.rulebooks.untitled.sheet import first_skill, known_skills
from storyteller_screen.rulebooks.untitled.skills import check_or_save
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import Grade
from storyteller_screen.rules.fields import Choice, Flag, Number, Party, Text
from storyteller_screen.rules.house import House
from storyteller_screen.rules.rolls import Roll, Rolled
from storyteller_screen.rules.table import Table

_DIFFICULTIES = {difficulty: difficulty.title() for difficulty in GRANDMASTER.targets}
_CARDS = dict.fromkeys(_DIFFICULTIES, "to pass")
_PASS, _DETAIL, _MORE_DETAIL = GRANDMASTER.targets["difficult"]
_MEANS = {"pass": "It works", "detail": "It works, and they learn more", "more-detail": "It works, and they learn most"}


def _legendary(setup: "SkillCheck") -> bool:
    return setup.tier == LEGENDARY.id


class Trier(Roller, frozen=True):
    skill: Annotated[str, Text("Skill", sheet=first_skill, shared=True, suggest=known_skills)] = ""


class SkillCheck(verdicts.SkillRolls[Trier], frozen=True):
    rollers: Annotated[tuple[Trier, ...], Party("Who")] = (Trier(),)
    tier: Annotated[str, Choice("Challenge", options={id_: tier.name for id_, tier in TIERS.items()})] = "journeyman"
    difficulty: Annotated[
        str, Choice("Difficulty", when=lambda setup: not _legendary(setup), options=_DIFFICULTIES, cards=_CARDS)
    ] = "normal"
    pass_at: Annotated[int, Number("Pass at", when=_legendary, low=1)] = _PASS
    detail_at: Annotated[int, Number("Detail at", when=_legendary, low=1)] = _DETAIL
    more_detail_at: Annotated[int, Number("More detail at", when=_legendary, low=1)] = _MORE_DETAIL
    secret: Annotated[bool, Flag("Secret", "Players see nothing of it")] = False
    shift: Annotated[int, Number("Raise targets by", "For a challenge between the columns", more=True, high=99)] = 0

    @property
    def targets(self) -> dict[str, int]:
        """By grade, lowest first."""
        totals = TIERS[self.tier].targets.get(self.difficulty, (self.pass_at, self.detail_at, self.more_detail_at))
        return {grade: total + self.shift for grade, total in zip(GRADES, totals, strict=True)}

    def before_rolling(self, table: Table) -> None:
        if list(self.targets.values()) != sorted(self.targets.values()):
            raise Refusal("Detail cannot need less than Pass, nor More detail less than Detail.")

    def roll_of(self, roller: Trier, house: House) -> Roll:
        return roller.roll(house, check_or_save(roller.name), target=self.targets["pass"], public=not self.secret)

    def grades(self) -> Sequence[Grade]:
        passes = (Grade(id_, GRADES[id_], "good", f"{at}+", _MEANS[id_]) for id_, at in reversed(self.targets.items()))
        failure = Grade("failure", "Failure", "bad", f"under {self.targets['pass']}", "It does not work")
        return (*passes, failure, verdicts.CRITICAL_FAILURE)

    def grade_of(self, roller: Trier, rolled: Rolled, won: bool) -> str:
        if not won:
            return super().grade_of(roller, rolled, won)
        return next(grade for grade, total in reversed(self.targets.items()) if rolled.meets(total))


PROCEDURE = SkillCheck.procedure(
    id="untitled.check",
    title="Skill check",
    summary="Roll a skill against a tier and a difficulty, for a pass or for detail.",
    situation="Checks",
    rule="untitled.skills",
    difficulty="shift",
)
