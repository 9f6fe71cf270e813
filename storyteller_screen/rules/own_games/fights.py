"""An own game in the encounter: its attack's moves, its defenses, who is down, and an area effect."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from storyteller_screen import dice
from storyteller_screen.rules.boards import formula as in_short
from storyteller_screen.rules.effects import Change
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.features.fighting import Fighting, Out
from storyteller_screen.rules.features.moves import ATTACKS, RANGE, Move, area_move, attacks_stat, note_of, riders
from storyteller_screen.rules.fields import Party, Who
from storyteller_screen.rules.house import House
from storyteller_screen.rules.own_games.attempts import Attempt
from storyteller_screen.rules.own_games.formulas import formula
from storyteller_screen.rules.own_games.game import OPPONENT, Game, GameProcedure, GameResult, NumberField
from storyteller_screen.rules.own_games.plans import Plan
from storyteller_screen.rules.own_games.setups import Side, declared, made, opponent_class, roller_class
from storyteller_screen.rules.own_games.sheet_rolls import member_on
from storyteller_screen.rules.own_games.stats import GameStats, Numbers
from storyteller_screen.rules.procedure import AnyProcedure
from storyteller_screen.rules.rolls import Roll
from storyteller_screen.rules.sheets import Item, Sheet, Stat
from storyteller_screen.rules.table import Table
from storyteller_screen.rules.words import folded, number


def pools_taken(procedure: GameProcedure) -> list[str]:
    """The opponent's pools that it changes."""
    changed = (pool for result in procedure.results for pool in result.change)
    return [pool.removeprefix(OPPONENT) for pool in changed if pool.startswith(OPPONENT)]


def attack_of(game: Game) -> GameProcedure | None:
    """An extension leaves fights to the game that it extends."""
    able = [each for each in game.procedures if pools_taken(each) and not each.tracks and not game.extends]
    return next((each for each in able if game.fight.attack in ("", each.id)), None)


def attacks_list(attack: Plan) -> Stat:
    """Each of a character's attacks has its own values for the attack's fields."""
    columns = []
    for name, field in attack.written.fields.items():
        label = attack.label_of(name)
        if isinstance(field, tuple):
            columns.append(Stat(name, label, "choice", field[0], options={key: attack.label_of(key) for key in field}))
        else:
            default = field.default if isinstance(field, NumberField) else field
            kind = "dice" if isinstance(default, str) else "flag" if isinstance(default, bool) else "number"
            columns.append(Stat(name, label, kind, default))  # type: ignore[arg-type]
    return attacks_stat(*columns, *[RANGE] * (RANGE.key not in attack.written.fields), paid_in="")


class _Moves:
    def __init__(self, attack: Plan) -> None:
        self._attack = attack
        self._kind, self._anyone = roller_class(attack, Who("Who")), opponent_class(attack)()
        first = attack.rolls[attack.first_roll].formulas if attack.first_roll else ()
        self._later_dice = {name for name, field in attack.written.fields.items() if isinstance(field, str)}
        self._later_dice -= {name for each in first for name in each.names}  # what is left is a weapon's damage

    def __call__(self, sheet: Sheet) -> list[Move]:
        moves = sorted((self._move(sheet, item) for item in sheet.items(ATTACKS)), key=lambda move: move.area)
        usual = [] if moves and not moves[0].area else [self._move(sheet, Item(self._attack.written.name))]
        return [*usual, *moves]

    def _move(self, sheet: Sheet, item: Item) -> Move:
        details = sheet.details(ATTACKS, item)
        if area := area_move(item, details):
            return area
        typed = {name: value for name, value in item.details if name in self._attack.written.fields}
        try:
            roller = member_on(self._kind, sheet, **typed)
            ready = in_short(Attempt(self._attack, roller, self._anyone, sheet.house).first_roll())
        except (Refusal, dice.DiceError):
            ready = "?"  # the attack says why
        later = (str(value) for name, value in typed.items() if name in self._later_dice)
        note = note_of(details, *later, "ranged" * (details.text(RANGE.key) == "ranged"))
        brings = {key: value for key, value in riders(details).items() if key == "condition"}
        return Move(item.name, ready, typed | brings, note, low_wins=self._attack.written.roll_under)


class OwnArea(AreaEffect[Side], frozen=True):
    """Without a procedure for saves, it allows none."""

    plan: ClassVar[Plan]
    pool: ClassVar[str]

    @property
    def allows_save(self) -> bool:
        return bool(self.plan.choices) and (self.dc is not None if self.plan.difficulty else bool(self.save.strip()))

    def save_of(self, target: Side, house: House) -> Roll:
        return Attempt(self.plan, target, None, house).first_roll()

    def is_saved(self, target: Side, table: Table) -> bool:
        return self.plan.tone_of(Attempt(self.plan, target, None, table.house, table).result()) == "good"

    def save_as_planned(self, target: Side, house: House) -> Roll:
        return self.save_of(target, house)

    def harm(self, target: Side, amount: int, table: Table) -> None:
        table.apply(Change(target.who, self.pool, -amount, self.name))


def _saving_stat(save: Plan, stats: Sequence[str], setup: OwnArea) -> str:
    wanted = folded(setup.save.strip())
    return next((key for key in stats if wanted in (key, folded(save.label_of(key)))), stats[0])


def _area(game: Game, save: Plan, pool: str, rule: str) -> AnyProcedure:
    saver = roller_class(save, Who("Target", pick="opponent"))
    given = {name: partial(_saving_stat, save, stats) for name, stats in list(save.choices.items())[:1]}
    difficulty = {save.difficulty: lambda setup: setup.dc or 0} if save.difficulty else {}
    party = Party("Targets", prefix="target_", given=given | difficulty)
    targets = declared("targets", tuple[saver, ...], party, (saver(),))  # type: ignore[valid-type]
    return made("area", OwnArea, [targets], plan=save, pool=pool).procedure(game.id, rule)


def _out(game: Game, stats: GameStats, pool: str, sheet: Sheet) -> Out:
    numbers, fight = Numbers(stats, sheet), game.fight
    if formula(fight.dead or 0).value(numbers):
        return "dead"
    return "down" if formula(f"{pool} <= 0" if fight.down is None else fight.down).value(numbers) else ""


def _defenses(stats: GameStats, keys: Sequence[str], sheet: Sheet) -> Mapping[str, str]:
    return {
        stats.all[key].label: sheet.text(key) if stats.all[key].kind == "dice" else number(sheet.number(key))
        for key in keys
    }


def _damage_roll(attack: Plan) -> str:
    """The key of the attacker's one later roll that the harm is worked out from. Of several, none is the damage."""
    harms = (formula(each.change.get(OPPONENT + attack.harms, 0)) for each in attack.written.results)
    read = {name for each in harms for name in each.reads if name in attack.rolls}
    own = read - {attack.first_roll, *attack.written.opposed}
    return attack.key_of(*own) if len(own) == 1 else ""


def fighting_of(game: Game, plans: Mapping[str, Plan], attack: Plan, procedure: AnyProcedure) -> Fighting:
    stats, pool = attack.stats, attack.harms
    save = plans.get(game.fight.save) or Plan(GameProcedure(id="save", results=(GameResult(id="none"),)), stats)
    read = (name.removeprefix(OPPONENT) for name in attack.named_outright if name.startswith(OPPONENT))
    defenses = game.fight.defenses or [key for key in read if stats.all[key].kind != "pool"][:3]
    return Fighting(
        attack=procedure,
        hits=tuple(each.id for each in attack.written.results if attack.tone_of(each) == "good"),
        area=_area(game, save, pool, procedure.rule),
        moves=_Moves(attack),
        defenses=partial(_defenses, stats, defenses),
        saves=lambda _: [save.label_of(key) for key in next(iter(save.choices.values()), ())],
        out=partial(_out, game, stats, pool),
        health=lambda sheet: sheet.number(pool) / max(sheet.number(stats.all[pool].cap), 1),
        damage=pool,
        damage_roll=_damage_roll(attack),
        saves_take_a_number=bool(save.difficulty),
    )


class Initiative:
    def __init__(self, written: str, stats: GameStats) -> None:
        self._plan = Plan(GameProcedure(id="initiative", rolls={"initiative": written}), stats)
        self._kind = roller_class(self._plan, Who("Who"))

    def __call__(self, sheet: Sheet) -> Roll:
        return Attempt(self._plan, member_on(self._kind, sheet), None, sheet.house).first_roll()
