"""Typed lines that start a procedure for someone: "advance kael", "attack bandit 2", "mira attack bandit 2"."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import GameView
from storyteller_screen.model.runs import setups
from storyteller_screen.model.search.orders import Order
from storyteller_screen.model.search.targets import THE_PARTY, Cast, Group, games_of, names_of
from storyteller_screen.model.text.spelling import abbreviates, is_called
from storyteller_screen.rules.drafts import Draft, resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.fields import Rows, Setup
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.setups.roles import Role, able, opening, roles
from storyteller_screen.rules.words import listed

_FEWEST_LETTERS = 3
_MOST_TITLE_WORDS = 7


def _takes(role: Role, group: Group) -> bool:
    rows = role.slot.field
    if not isinstance(rows, Rows):
        return len(group) == 1
    return rows.least <= len(group) <= rows.most and not (rows.party and any(each.who.foe for each in group))


def procedure_orders(campaign: Campaign, cast: Cast, line: str, *, outright: bool) -> Iterator[Order]:
    """The `outright` ones have a procedure's whole word with a name after it, which can hardly mean anything else."""
    words = line.split()
    if any(word[0] in "-+=" for word in words):
        return
    for start, end in combinations(range(len(words) + 1), 2):
        before, what, after = " ".join(words[:start]), " ".join(words[start:end]), " ".join(words[end:])
        if not (before or after) or len(what) < _FEWEST_LETTERS or end - start > _MOST_TITLE_WORDS:
            continue
        meant = [
            each
            for book in campaign.shown
            for each in book.procedures
            if abbreviates(what, each.title) and outright == (bool(after) and _is_named(what, each))
        ]
        ways = _ways(campaign, what) if outright and after else []
        sides = [cast.meant_by(names) if names else [()] for names in (before, after)] if meant or ways else [[], []]
        for first, second in product(*sides):
            for procedure, way in ways:
                yield from _start(campaign, procedure, first, second, cast.selected, False, way)
            games = [book.id for book in games_of(campaign, (*first, *second))]
            for procedure in sorted(meant, key=lambda each: [*games, each.rulebook].index(each.rulebook)):
                if procedure.rulebook in games or _is_named(what, procedure):
                    as_party = (before or after).casefold() in THE_PARTY
                    yield from _start(campaign, procedure, first, second, cast.selected, as_party)


def way_orders(campaign: Campaign, line: str) -> Iterator[Order]:
    """In a fight, "grapple" alone is for whoever acts, against their target."""
    for procedure, way in _ways(campaign, line) if campaign.encounter.round else ():
        link = f"start-as:{way}/{procedure.id}"
        yield Order("procedure", f"Start {way}", link=link, rulebook=procedure.rulebook, entry=procedure.rule)


def _ways(campaign: Campaign, typed: str) -> list[tuple[AnyProcedure, str]]:
    words = (typed.casefold(), typed.casefold().removesuffix("s"))
    return [(each, way) for each in campaign.playing.procedures for way in each.ways if way.casefold() in words]


def _is_named(typed: str, procedure: AnyProcedure) -> bool:
    return any(is_called(typed, name) for name in (procedure.title, procedure.id.partition(".")[2]))


def _start(
    campaign: Campaign,
    procedure: AnyProcedure,
    first: Group,
    second: Group,
    selected: Group,
    as_party: bool,
    way: str = "",
) -> Iterator[Order]:
    """`first` is named before the procedure and `second` after it. Gives nothing if it has no place for them.

    Where only the opponent is named, whoever is selected on the other side does it. Where the party is, a procedure
    that only some need goes to those.
    """
    world = GameView(campaign, procedure.rulebook)
    named_sides = {each.who.foe for each in second}
    at_hand = [each.who for each in selected if not first and each.who.foe not in named_sides]
    preset: Draft = {**procedure.ways.get(way, {})}
    offered = opening(procedure.setup, world, at_hand, preset)
    try:
        usual = resolve(procedure.setup, offered, world)
        doer, opponent = _roles(usual, world)
        if doer is None:
            return
        acting_is_foe = any(each.foe for each in doer.people_in(usual))
        if not first and not (opponent and all(each.who.foe != acting_is_foe for each in second)):
            first, second = second, ()
        if as_party and (needs := doer.who.needs):
            in_need = [sheet.who for sheet in able(doer, world.heroes()) if needs(sheet)]
            if not (first := tuple(each for each in first if each.who in in_need)):
                raise Refusal(f"Nobody in the party needs {procedure.title}. For anyone else, type their name.")
        helper = next((role for role in roles(procedure.setup) if role.helps), None)
        leading, helping = (first[:1], first[1:]) if helper else (first, ())
        placed = [(role, group) for role, group in ((doer, leading), (helper, helping), (opponent, second)) if group]
        if any(each in first for each in second) or not all(role and _takes(role, group) for role, group in placed):
            return
        typed = doer.given_to([each.who for each in leading]) if first else {}
        if helper and helping:
            typed |= helper.given_to([each.who for each in helping])
        if not first and at_hand:
            typed = {name: value for name, value in offered.items() if name in doer.names}
        if opponent and second:
            typed |= opponent.given_to([each.who for each in second])
        elif opponent and first[0].who.foe != acting_is_foe:
            typed |= opponent.given_to([_opponent_of(first[0].who, opponent, world)])
        typed |= preset
        setup = resolve(procedure.setup, opening(procedure.setup, world, typed=typed), world)
    except Refusal as refusal:
        yield Order("procedure", str(refusal), rulebook=procedure.rulebook)
        return
    says = f"Start {way or procedure.title}" + (f" for {names_of(first)}" if first else "")
    says += f" against {names_of(second)}" if second else ""
    details = tuple(
        f"{role.slot.field.label}: {listed([each.name for each in role.people_in(setup)])}"
        for role in (doer, helper, opponent)
        if role and role.people_in(setup)
    )
    start = partial(setups.start, campaign, procedure.id, typed)
    yield Order("procedure", says, details, start, rulebook=procedure.rulebook, entry=procedure.rule)


def _roles(setup: Setup, world: GameView) -> tuple[Role | None, Role | None]:
    """Who does it, and against whom. A field that opens with nobody comes last: it is usually for an assistant."""
    in_play = [role for role in roles(type(setup)) if role.slot.field.applies(setup, world.house)]
    in_play.sort(key=lambda role: role.pick == "nobody" and not role.who.fill)
    doers = (role for role in in_play if role.pick != "opponent")
    opponents = (role for role in in_play if role.pick == "opponent")
    return next(doers, None), next(opponents, None)


def _opponent_of(doer: Person, role: Role, world: GameView) -> Person:
    """The one that the wizard would offer is on the doer's own side."""
    others = [sheet for sheet in able(role, (*world.combatants(), *world.heroes())) if sheet.who.foe != doer.foe]
    return min(others, key=lambda sheet: sheet.spent).who if others else Person("Opponent", foe=not doer.foe)
