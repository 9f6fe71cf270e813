"""From a game to a `Rulebook`: a whole one, or a built-in one with more."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import partial
from weakref import WeakValueDictionary

from msgspec import json
from msgspec.structs import replace

from storyteller_screen.rules.families.common import About
from storyteller_screen.rules.features.pages import Screen
from storyteller_screen.rules.house import House
from storyteller_screen.rules.own_games import fights, pages
from storyteller_screen.rules.own_games.checking import check, check_top
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.own_games.mistakes import MOST_STATS_READ, Mistake, at, at_most
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.setups import setup_class
from storyteller_screen.rules.own_games.sheet_rolls import SheetRolls
from storyteller_screen.rules.own_games.single_rolls import OwnCheck
from storyteller_screen.rules.own_games.stats import GameStats, condition_of
from storyteller_screen.rules.own_games.tracks import OwnTracks
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rulebook import Rulebook

# One edit asks for the edited game several times, and for all the others again.
_in_use: WeakValueDictionary[tuple[bytes, Rulebook | None], Rulebook] = WeakValueDictionary()


def with_game(rulebooks: Mapping[str, Rulebook], game: Game) -> Mapping[str, Rulebook]:
    """The rulebooks with this one added, or with the one that it extends replaced. Raises `Mistake`."""
    check_top(game, rulebooks)
    key = json.encode(game), (base := rulebooks.get(game.extends))
    book = _in_use[key] = _in_use.get(key) or _compiled(game, base)
    return ChainMap({book.id: book}, rulebooks)  # type: ignore[arg-type]  # a copy would load every one


def _compiled(game: Game, base: Rulebook | None) -> Rulebook:
    stats = check(game, base)
    plans = _plans(game, stats)
    procedures = {id_: _procedure(game, plan) for id_, plan in plans.items()}
    if base:
        return _extended(base, game, stats, list(plans.values()), list(procedures.values()))
    return _whole(game, stats, plans, procedures)


def _plans(game: Game, stats: GameStats) -> dict[str, Plan]:
    attack = fights.attack_of(game)
    harms = {attack.id: game.fight.damage or fights.pools_taken(attack)[0]} if attack else {}
    plans = {each.id: Plan(each, stats, harms.get(each.id, "")) for each in game.procedures}
    for plan in plans.values():
        with at("procedure", plan.written.id):
            at_most(MOST_STATS_READ, {*plan.own_stats, *plan.opponent_stats}, "stats that it reads")
    if (save := plans.get(game.fight.save)) and (save.tracks or save.has_opponent or not save.choices):
        with at("fight"):
            raise Mistake("A save has a list of stats to choose from, and no tracks and no opponent.")
    return plans


def _procedure(game: Game, plan: Plan) -> AnyProcedure:
    written = plan.written
    about = About(
        id=f"{game.id}.{written.id}",
        title=written.name,
        summary=pages.summary_of(plan),
        situation="Combat" if plan.harms else written.situation,
        rule=pages.entry_id(game, written.id),
        difficulty=plan.difficulty,
        public=True,
    )
    if plan.harms:
        about["damage"] = OwnCheck.damage
    kind = setup_class(plan, OwnTracks) if plan.tracks else setup_class(plan, OwnCheck)
    return replace(kind.procedure(**about), extends=game.extends)


def _whole(game: Game, stats: GameStats, plans: Mapping[str, Plan], procedures: Mapping[str, AnyProcedure]) -> Rulebook:
    attack = next((each for each in plans.values() if each.harms), None)
    on_sheet = SheetRolls(list(plans.values()))
    sheet = sorted(stats.own.values(), key=lambda stat: not (attack and stat.key == attack.harms))
    return Rulebook(
        id=game.id,
        title=game.name,
        credit="",
        is_own=True,
        reference=partial(pages.entries_of, game, list(plans.values())),
        procedures=list(procedures.values()),
        stats=[*sheet, *([fights.attacks_list(attack)] if attack else [])],
        checks=on_sheet.checks,
        remark=on_sheet.remark,
        initiative=fights.Initiative(game.fight.initiative, stats) if game.fight.initiative else None,
        round_seconds=game.fight.round_seconds,
        conditions=[condition_of(each, stats) for each in game.conditions],
        roll_kinds=stats.roll_kinds,
        fighting=fights.fighting_of(game, plans, attack, procedures[attack.written.id]) if attack else None,
        screen=lambda _: Screen((pages.screen_page(game),)),
    )


def _extended(
    base: Rulebook, game: Game, stats: GameStats, plans: Sequence[Plan], procedures: Sequence[AnyProcedure]
) -> Rulebook:
    page = pages.screen_page(game)

    def screen(house: House) -> Screen:
        had = base.screen(house) if base.screen else Screen(base.screen_pages)
        return replace(had, pages=(*had.pages, *[page] * bool(page.cards)))

    return replace(
        base,
        reference=lambda: [*base.reference(), *pages.entries_of(game, plans)],
        procedures=[*base.procedures, *procedures],
        stats=list(stats.all.values()),
        conditions=[*base.conditions, *(condition_of(each, stats) for each in game.conditions)],
        screen=screen,
    )
