"""A chase by range: one contest a round, with helpers, vehicles and a complication every few rounds."""

from typing import Annotated

from msgspec.structs import replace

from storyteller_screen.rulebooks.multiverse.actors import (
    AllRounder,
    Contributor,
    Seconds,
    spend_time,
    trait_or_another,
    trait_roll,
)
from storyteller_screen.rulebooks.multiverse.contests import OPPONENT, side
from storyteller_screen.rulebooks.multiverse.numbers import NUMBERS, OURS, TRAITS, names
from storyteller_screen.rulebooks.multiverse.tokens import Extended, attempt
from storyteller_screen.rules.boards import Board, Ladder, Note, Piece, Pips, Rung, Stop, Strip, Versus, winner_of
from storyteller_screen.rules.effects import Fight
from storyteller_screen.rules.fields import Choice, Conditions, Dice, Flag, Number, Rows, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.procedure import Outcome, Past, Procedure, win_or_lose
from storyteller_screen.rules.prompts import Option
from storyteller_screen.rules.rolls import Modifier, Person, Roll
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import count, signed
from storyteller_screen.rules.world import World

_BOOK = NUMBERS.chase
_RANGES = names(_BOOK.ranges)
_CAUGHT, _ESCAPED = 0, len(_RANGES) + 1
_OBSTACLES = {obstacle.id: obstacle for obstacle in _BOOK.obstacles}
_COMPLICATIONS = (
    *(Option(each.id, each.name, f"Both sides roll {TRAITS[each.trait]}") for each in _BOOK.obstacles),
    Option("rain", "Heavy rain", "A modifier for each side, until the next complication"),
    Option("none", "Nothing this time"),
)
_INTERRUPT = (Option("interrupt", "Something ends the chase"),)


def _driving(world: World, setup: "Pursuit") -> str | None:
    return "agility" if setup.vehicles else None


def _theirs(trait: str) -> Dice:
    return Dice(f"Their {TRAITS[trait]}", sheet=trait, of="target", more=True)


class Helper(Contributor, frozen=True):
    who: Annotated[Person, Who("Helper or passenger")] = Person("Helper")


class Pursuit(AllRounder, frozen=True):
    who: Annotated[Person, Who("Runner or driver")] = Person("Hero")
    role: Annotated[str, Choice("Is", options={"pursuing": "Pursuing", "fleeing": "Fleeing"})] = "pursuing"
    target: Annotated[Person, Who("Other side", pick="opponent")] = OPPONENT
    start: Annotated[str, Choice("Starting range", options=_RANGES)] = "medium"
    vehicles: Annotated[bool, Flag("Vehicles", "Drivers roll Agility for reflexes, or Brains for tactics")] = False
    trait: Annotated[str, Choice("Trait", fill=_driving, options=TRAITS, anytime=True)] = "athleticism"
    target_trait: Annotated[str, Choice("Their trait", fill=_driving, options=TRAITS, anytime=True)] = "athleticism"
    helpers: Annotated[tuple[Helper, ...], Rows("Helpers", least=0, most=6, noun="helper", anytime=True)] = ()
    every: Annotated[int, Number("Rounds between complications", "0 for none", low=0, high=9, more=True)] = (
        OURS.complication_every
    )
    dc: Annotated[int, Number("Difficulty", "For helpers and complications", low=0, more=True, anytime=True)] = OURS.dc
    help_bonus: Annotated[int, Number("Each helper adds", low=0, high=20, more=True)] = OURS.bonus
    seconds: Seconds = OURS.round_seconds
    target_bonus: Annotated[int, Number("Their modifier", more=True, anytime=True)] = 0
    target_conditions: Annotated[tuple[str, ...], Conditions("Their conditions", of="target", more=True)] = ()
    target_tokens: Annotated[int, Number("Their tokens", sheet="tokens", of="target", low=0, more=True)] = 0
    target_agility: Annotated[str, _theirs("agility")] = OURS.dice
    target_athleticism: Annotated[str, _theirs("athleticism")] = OURS.dice
    target_brains: Annotated[str, _theirs("brains")] = OURS.dice
    target_charm: Annotated[str, _theirs("charm")] = OURS.dice
    target_fight: Annotated[str, _theirs("fight")] = OURS.dice
    target_spirit: Annotated[str, _theirs("spirit")] = OURS.dice

    @property
    def sides(self) -> tuple[Person, Person]:
        """The pursuer and the quarry."""
        return (self.who, self.target) if self.role == "pursuing" else (self.target, self.who)

    @property
    def witnessed(self) -> bool:
        return self.who.is_hero or self.target.is_hero


class Gap(Extended, frozen=True):
    range: int = 0  # a place on the strip from Caught to Escaped
    calm: int = 0  # rounds since the last complication
    asked: int = 0  # helpers who have rolled this round
    helped: int = 0  # those of them who passed
    rain: tuple[int, int] = (0, 0)  # each side's modifier
    obstacle: str = ""  # the complication that both sides are rolling against
    through: bool | None = None  # whether the runner got past it, once they have rolled


def _our_roll(setup: Pursuit, state: Gap, trait: str, house: House) -> Roll:
    modifiers = Modifier("Help", state.helped * setup.help_bonus), Modifier("Rain", state.rain[0])
    return setup.check(trait, house, *modifiers, kind="chase")


def _their_roll(setup: Pursuit, state: Gap, trait: str, house: House, dc: int | None = None) -> Roll:
    modifiers = Modifier("Rain", state.rain[1]), Modifier("Other", setup.target_bonus)
    dice = getattr(setup, f"target_{trait}")
    return trait_roll(setup.target, trait, dice, setup.target_conditions, house, "chase", modifiers, dc)


def _moved(setup: Pursuit, state: Gap, lead: int, table: Table) -> Gap:
    """`lead` is 1 if the runner gained ground, −1 if the other side did."""
    place = state.range + (-lead if setup.role == "pursuing" else lead)
    outcome = "caught" if place == _CAUGHT else "escaped" if place == _ESCAPED else ""
    if not outcome:
        pursuer, quarry = setup.sides
        gain = f"{pursuer} gains on {quarry}" if place < state.range else f"{quarry} pulls away from {pursuer}"
        news = gain if lead else "Neither side gains"
        table.say(f"{news}: {_BOOK.ranges[place - 1].name.lower()} range", public=setup.witnessed)
    return replace(state, outcome=outcome, range=place, asked=0, helped=0, obstacle="", through=None)


def _complication(setup: Pursuit, state: Gap, table: Table) -> Gap:
    policy = f"if each complication calls for {TRAITS[_BOOK.obstacles[0].trait]}"
    chosen = table.choose("complication", "What gets in the way?", _COMPLICATIONS, policy=policy)
    state = replace(state, calm=0, rain=(0, 0))
    if chosen == "rain":
        why = "A blessing or an ability may cancel it, or turn it into a bonus."
        ours = table.number("rain", f"The rain’s modifier for {setup.who}", -OURS.bonus, -20, 20, detail=why)
        theirs = table.number("their-rain", f"The rain’s modifier for {setup.target}", -OURS.bonus, -20, 20, detail=why)
        table.say("Complication: heavy rain", public=setup.witnessed, aside=f"{signed(ours)} and {signed(theirs)}")
        return replace(state, rain=(ours, theirs))
    if chosen not in _OBSTACLES:
        return state
    table.say(f"Complication: {_OBSTACLES[chosen].name.lower()}", public=setup.witnessed)
    return replace(state, obstacle=chosen)


def _obstacle(setup: Pursuit, state: Gap, table: Table) -> Gap:
    """The runner's check, and in the next step the other side's."""
    trait = _OBSTACLES[state.obstacle].trait
    if state.through is None:
        roll = setup.check(trait, table.house, kind="chase", dc=setup.dc)
        passed = attempt(table, "obstacle", roll, setup.tokens).passed
        return replace(state if passed else state.failed_by(setup.who, table), through=passed)
    roll = _their_roll(setup, state, trait, table.house, setup.dc)
    passed = attempt(table, "their-obstacle", roll, setup.target_tokens).passed
    return _moved(setup, state if passed else state.failed_by(setup.target, table), state.through - passed, table)


def _assist(setup: Pursuit, state: Gap, table: Table) -> Gap:
    helper = setup.helpers[state.asked]
    if table.offer("sit-out", (Option("sit-out", f"{helper.who} does something else"),)):
        return replace(state, asked=state.asked + 1)
    roll = helper.check(trait_or_another(table, helper.trait), table.house, kind="chase", dc=setup.dc)
    why = f"Success gives {setup.who} {signed(setup.help_bonus)}."
    passed = attempt(table, "help", roll, helper.tokens, why).passed
    state = state if passed else state.failed_by(helper.who, table)
    return replace(state, asked=state.asked + 1, helped=state.helped + passed)


def _contest(setup: Pursuit, state: Gap, table: Table) -> Gap:
    trait = trait_or_another(table, setup.trait)
    ours = attempt(table, "roll", _our_roll(setup, state, trait, table.house), setup.tokens)
    total = ours.total
    roll = _their_roll(setup, state, setup.target_trait, table.house)  # with no target, as a tie is no failure
    theirs = attempt(table, "resist", roll, setup.target_tokens, f"The total to beat is {total}.")
    if ours.roll.doomed or theirs.roll.doomed:
        lead = theirs.roll.doomed - ours.roll.doomed
    else:
        lead = -1 if theirs.meets(total + 1) else 0 if theirs.meets(total) else 1
    spend_time(table, setup.seconds, (setup, *setup.helpers))
    if lead:
        state = state.failed_by(setup.who if lead < 0 else setup.target, table)
    return _moved(setup, replace(state, calm=state.calm + 1 if setup.every else 0), lead, table)


def step(setup: Pursuit, state: Gap, table: Table) -> Gap:
    if table.offer("interrupt", _INTERRUPT):
        return replace(state, outcome="interrupted")
    if state.obstacle:
        return _obstacle(setup, state, table)
    if setup.every and state.calm >= setup.every:
        return _complication(setup, state, table)
    return _assist(setup, state, table) if state.asked < len(setup.helpers) else _contest(setup, state, table)


def _conclude(setup: Pursuit, state: Gap, table: Table) -> Gap:
    pursuer, quarry = setup.sides
    if state.outcome == "caught":
        table.say(f"{pursuer} catches {quarry}", public=setup.witnessed)
    elif state.outcome == "escaped":
        table.say(f"{quarry} escapes from {pursuer}", public=setup.witnessed)
    place = {"caught": _CAUGHT, "escaped": _ESCAPED}.get(state.outcome, state.range)
    return replace(state.settled(table), range=place)


def aftermath(setup: Pursuit, state: Gap, table: Table) -> Gap:
    if not state.ended:
        return _conclude(setup, state, table)
    if state.outcome == "interrupted":
        table.say(f"The chase breaks off: {table.text('interruption', 'What ends it?', 'the scene changes')}")
    elif state.outcome == "caught":
        options = (Option("talk", "Play it out"), Option("fight", "A fight", "They join the encounter"))
        if table.choose("confrontation", "What follows?", options) == "fight":
            table.apply(Fight((*(each.who for each in (setup, *setup.helpers) if each.who.id), setup.target)))
    return replace(state, done=True)


def outcomes(setup: Pursuit) -> tuple[Outcome, ...]:
    ends = {"caught": "Caught"}, {"escaped": "Escaped"}
    won, lost = ends if setup.role == "pursuing" else ends[::-1]
    return *win_or_lose(setup.who, won, lost), Outcome("interrupted", "Interrupted", "faint")


def _last_contest(setup: Pursuit, state: Gap, past: Past) -> Versus:
    # While the other side has yet to roll, its total from the round before is no part of this one.
    shown = Past(past.house, past.current) if past.asking == "resist" else past
    ours = side(_our_roll(setup, state, setup.trait, past.house), shown, "roll")
    theirs = side(_their_roll(setup, state, setup.target_trait, past.house), shown, "resist")
    lead = 0 if ours.total is None or theirs.total is None else ours.total - theirs.total
    return Versus(ours, theirs, winner_of(lead > 0, decided=lead), "A tie holds the range")


def board(setup: Pursuit, state: Gap, past: Past) -> Board:
    ends = {outcome.id: Stop(outcome.label, tone=outcome.tone) for outcome in outcomes(setup)}
    stops = (ends["caught"], *(Stop(each.name, each.means) for each in _BOOK.ranges), ends["escaped"])
    steps = {"caught": state.range, "escaped": _ESCAPED - state.range}
    round_ = max(1, len(past.throws("resist")) + (not state.outcome))
    pieces: list[Piece] = [Strip(f"Round {round_}", stops, state.range, public=True)]
    if state.obstacle and not state.outcome:
        rule = "if only one side passes, the range moves a step their way."
        pieces.append(Note(f"{_OBSTACLES[state.obstacle].name}: {rule}", "accent"))
    elif past.asking != "complication":  # its many options need the room
        pieces.append(_last_contest(setup, state, past))
    if setup.every and not (state.outcome or state.obstacle or past.asking == "complication"):
        pieces.append(Pips("Next complication", state.calm, setup.every))
    pieces.append(Ladder(tuple(Rung(id_, count(steps[id_], "step")) for id_ in ends if id_ in steps), "Away by"))
    return Board(tuple(pieces), status=stops[state.range].label)


PROCEDURE = Procedure(
    id="multiverse.chase",
    title="Chase",
    summary="Close the range or open it, on foot or by vehicle, with helpers and complications.",
    situation="Explore",
    rule="multiverse.chase",
    setup=Pursuit,
    state=Gap,
    start=lambda setup: Gap(range=list(_RANGES).index(setup.start) + 1),
    step=step,
    aftermath=aftermath,
    board=board,
    outcomes=outcomes,
    difficulty="target_bonus",
    narrates=True,
)
