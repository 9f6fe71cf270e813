"""Recovering: a Stamina roll each day, or a physician's Medicine if that is better."""

from collections.abc import Sequence
from typing import Annotated, Self, cast

from msgspec.structs import replace

from storyteller_screen.rulebooks.expanse import records
from storyteller_screen.rulebooks.expanse.actors import MOST_HOURS, carried
from storyteller_screen.rulebooks.expanse.advanced import MOST_THRESHOLD, Effort, Owner, OwnJob, Work
from storyteller_screen.rulebooks.expanse.drama import drama_roll
from storyteller_screen.rulebooks.expanse.numbers import NUMBERS
from storyteller_screen.rulebooks.expanse.sheet import Skill, full_bonus, has_focus, is_alive, read_skill
from storyteller_screen.rules.boards import Board, Note, Track
from storyteller_screen.rules.effects import Change, Cure, Elapse
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families.separately import separately
from storyteller_screen.rules.fields import Choice, Conditions, Flag, Number, Party, Text, Who
from storyteller_screen.rules.fills import hero_in_need
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Glance, Outcome, Past
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.time.game_time import DAY, HOUR, span
from storyteller_screen.rules.words import folded
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.recovering
THRESHOLDS = {"injured": _BOOK.injured, "wounded": _BOOK.wounded}
UNHURT = "unhurt"
_AILMENTS = {"injured": "Injured", "wounded": "Wounded", "hazard": "From a hazard", UNHURT: "Unhurt"}
_MEDICINE = Skill("intelligence", "Medicine")


def is_hurt(sheet: Sheet) -> bool:
    return sheet.has("injured") or sheet.has("wounded")


def is_bedridden(sheet: Sheet) -> bool:
    return sheet.has("dying") or sheet.has("helpless")


def come_round(who: Person) -> tuple[Cure, Cure]:
    return Cure(who, "unconscious"), Cure(who, "helpless")


def _physician(world: World, setup: "Recovery") -> Person | None:
    """The crew's best medic who is not Recovering."""
    patients = {who.identity for who in setup.people} | (records.recovering(world) if setup.lead.booking else set())
    medics = [each for each in world.heroes() if has_focus(each, _MEDICINE) and each.who.identity not in patients]
    able = [sheet for sheet in medics if is_alive(sheet) and not is_bedridden(sheet)]
    return max(able, key=lambda sheet: full_bonus(sheet, _MEDICINE)).who if able else None


def _ailment(world: World, patient: "Patient") -> str | None:
    if named := folded(patient.subject.strip()):
        return named if named in THRESHOLDS else "hazard"
    if (sheet := world.sheet(patient.who)) is None:
        return None
    return "wounded" if sheet.has("wounded") else "injured" if sheet.has("injured") else UNHURT


def _has_hazard(patient: "Patient") -> bool:
    return patient.condition == "hazard"


def _condition_names(world: World, _: "Patient") -> list[str]:
    return [each.name for each in world.house.conditions.values()]


def _is_tended(setup: "Recovery") -> bool:
    return not setup.alone


class Patient(Owner, frozen=True):
    activity = "recovering"
    skill = "Stamina"
    who: Annotated[Person, replace(hero_in_need("Patient", is_hurt), able=is_alive)] = Person("The patient")
    subject: Annotated[str, Text("Ailment", when=_has_hazard, suggest=_condition_names)] = ""
    condition: Annotated[str, Choice("Condition", fill=_ailment, live=False, options=_AILMENTS)] = "injured"
    threshold: Annotated[
        int, carried("threshold", Number("Threshold", when=_has_hazard, low=1, high=MOST_THRESHOLD))
    ] = 10
    level: Annotated[int, Number("Level", "For the Fortune regained", sheet="level", more=True, low=1)] = 1

    @property
    def rolls_dice(self) -> bool:
        return self.condition != UNHURT

    @property
    def ailment(self) -> str:
        return (self.subject.strip() or "Ailment") if self.condition == "hazard" else _AILMENTS[self.condition]

    @property
    def project(self) -> str:
        return records.project_key(self.activity, self.who, self.ailment)


class Recovery(OwnJob[Patient], frozen=True):
    won = Outcome("recovered", "Recovered", "good")
    round_name = "Day"
    rollers: Annotated[tuple[Patient, ...], Party("Patient")] = (Patient(),)
    days: Annotated[int, Number("Days", low=0)] = 7
    hours: Annotated[int, Number("And hours", more=True, low=0, high=MOST_HOURS)] = 0
    tn: Annotated[int, Number("TN", "Higher with poor shelter, food or air", low=1, high=40)] = _BOOK.tn
    alone: Annotated[bool, Flag("No care", "Nobody treats the patient", anytime=True)] = False
    physician: Annotated[
        Person, Who("Physician", fill=_physician, anytime=True, when=_is_tended, pick="nobody", able=is_alive)
    ] = Person()
    medicine: Annotated[
        int | None,
        Number(
            "Medicine",
            "Of the physician or auto-doc",
            empty="no care",
            sheet=lambda sheet: full_bonus(sheet, _MEDICINE),
            of="physician",
            asked=True,
            anytime=True,
            when=_is_tended,
        ),
    ] = None
    physician_conditions: Annotated[
        tuple[str, ...], Conditions("Physician’s conditions", of="physician", more=True)
    ] = ()
    fortune: Annotated[
        bool,
        Flag(
            "Regains Fortune",
            "Off where the interlude gives it",
            fill=lambda world, setup: not (setup.lead.booking or records.last_interlude(world).open),
            live=False,
            more=True,
        ),
    ] = True

    @property
    def track_label(self) -> str:
        return self.lead.ailment

    @property
    def still_to_do(self) -> str:
        return f"{self.lead.who} is still recovering"

    @property
    def effort(self) -> Effort:
        threshold = THRESHOLDS.get(self.lead.condition, self.lead.threshold)
        return self.by_hours(self.tn, threshold, _BOOK.hours, self.days * DAY // HOUR + self.hours)

    def each_alone(self) -> list[Self]:
        """Someone who is Recovering treats nobody else."""
        is_patient = self.physician in self.people
        return [
            replace(own, alone=self.alone or (is_patient and own.lead.who != self.physician))
            for own in super().each_alone()
        ]

    def track(self, state: Work, house: House) -> Track:
        return replace(super().track(state, house), note="one roll a day")

    def outcomes(self) -> list[Outcome]:
        won, lost = super().outcomes()
        return [won if any(each.rolls_dice for each in self.rollers) else replace(won, label="Rested"), lost]

    def glance(self, state: Work, house: House) -> Glance:
        if self.lead.rolls_dice:
            return super().glance(state, house)
        return Glance("Rested" if state.outcome else "Rests", public=self.is_evident)

    def time_taken(self, state: Work) -> int:
        return super().time_taken(state) if self.lead.rolls_dice else self.effort.in_all

    def record(self) -> dict[str, object]:
        return {"subject": self.lead.ailment, "threshold": self.lead.threshold}

    def rolls_of(self, roller: Patient, house: House) -> Sequence[Roll]:
        skill, conditions = read_skill(roller.test), roller.conditions
        if THRESHOLDS.keys().isdisjoint(conditions):  # the injury counts even where no sheet shows it
            conditions += (roller.condition,)
        modifiers = (*roller.own_modifiers(), *house.modifiers(conditions, *skill.kinds))
        stamina = drama_roll(skill.title, roller.who, modifiers, self.tn)
        if self.alone or self.medicine is None:
            return (stamina,)
        physician = self.physician if self.physician.name else Person("The auto-doc")
        hampered = house.modifiers(self.physician_conditions, "action", *_MEDICINE.kinds)
        care = (Modifier("Medicine", self.medicine), *hampered)
        return stamina, drama_roll(f"Medicine on {roller.who}", physician, care, self.tn, public=roller.public)

    def instead(self, state: Work, table: Table) -> Work | None:
        if "dying" in self.lead.conditions:
            raise Refusal(f"{self.lead.who} is dying, and needs first aid before recovering.")
        if self.lead.rolls_dice:
            return super().instead(state, table)
        table.proceed("rest", f"{self.lead.who} rests for {span(self.effort.in_all)}", "Apply")
        return replace(state, outcome=self.won.id)

    def complete(self, table: Table) -> None:
        patient = self.lead
        named = [each.id for each in table.house.conditions.values() if folded(each.name) == folded(patient.ailment)]
        cured = named if patient.condition == "hazard" else [patient.condition]
        table.apply(*(Cure(patient.who, condition) for condition in cured))
        if not set(cured) & set(patient.conditions):
            patient.tell(table, "recovers")

    def conclude(self, state: Work, table: Table) -> Work:
        hours = self.time_taken(state) // HOUR
        if hours:
            table.apply(*come_round(self.lead.who))
        if self.fortune:
            table.apply(
                Change(self.lead.who, "fortune", NUMBERS.fortune.for_rest(self.lead.level, hours), "recovering")
            )
        if self.lead.rolls_dice:
            return super().conclude(state, table)
        self.lead.tell(table, f"rests for {span(hours * HOUR)}")
        return replace(state, done=True)


_ALONE = Recovery.procedure(
    id="expanse.recovering",
    title="Recovering",
    summary="Heal an injury or a wound day by day, with or without a physician.",
    situation="Downtime",
    difficulty="tn",
)


def _board(setup: Recovery, state: Work, past: Past) -> Board:
    if setup.lead.rolls_dice:
        return _ALONE.board(setup, state, past)
    return Board((Note(f"{setup.lead.who} has nothing to heal, so there is no roll."),))


_SEVERAL = separately(replace(_ALONE, board=_board), Recovery, lambda alone: alone.lead.ailment)


def _aftermath(setup: Recovery, state: Work, table: Table) -> Work:
    """The days of those who only rest pass last, so that the clock does not run ahead of the patients' rolls."""
    assert _SEVERAL.aftermath is not None
    after = _SEVERAL.aftermath(setup, state, table)
    if resting := tuple(each.who for each in setup.rollers if not each.rolls_dice):
        table.apply(Elapse(setup.effort.in_all, resting))
    return cast(Work, after)


PROCEDURE = replace(_SEVERAL, aftermath=_aftermath, outcomes=Recovery.outcomes)
