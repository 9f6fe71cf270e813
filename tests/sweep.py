"""Playing any procedure with random setups and answers, checking at each prompt what every procedure promises."""

import random

from storyteller_screen.model import settings
from storyteller_screen.model.campaign.game_view import GameView, heroes
from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.campaign.retelling import people_in
from storyteller_screen.model.campaign.store import LineQuery
from storyteller_screen.model.characters import characters
from storyteller_screen.model.games import own_games
from storyteller_screen.model.opening import open_campaign
from storyteller_screen.model.runs import bot, last_answer, runs, setups
from storyteller_screen.rules import fields
from storyteller_screen.rules.data_files import load
from storyteller_screen.rules.drafts import resolve
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.odds.solver import expected_damage, odds
from storyteller_screen.rules.setups.places import every, places
from storyteller_screen.rules.sheets import Value


def seat_party(campaign, game):
    """The example campaign's heroes, and its foes as ones that can act. An own game gets a party of its defaults."""
    if own := own_games.with_id(campaign, game):
        example = {"heroes": {"Mira": {}, "Oren": {}}, "foes": {f"{e.name} 1": e.stats for e in own.game.foes}}
    else:
        example = load(f"{game}/example.toml", dict[str, dict[str, dict[str, Value]]])
    for kind, group in (("hero", "heroes"), ("foe", "foes")):
        for name, values in example[group].items():
            assert set(values) <= set(campaign.rulebooks[game].stat)
            characters.add(campaign, name, kind, {game: values})


def retyped(kind, draft, world, value_for):
    """The draft with each field in turn given what `value_for(place)` says. None leaves it, and rows get a count."""
    done = set()
    while True:
        waiting = (each for each in every(places(resolve(kind, draft, world), draft)) if each.path not in done)
        if (place := next(waiting, None)) is None:
            return draft
        value = None if place.slot.group or place.slot.field.hidden else value_for(place)
        if place.slot.row and len(place.value) < (value or 0) and place.can_add:
            absent = [each.who for each in world.heroes() if each.who not in people_in(place.value)]
            draft = place.with_row({"who": absent[0]} if absent and "who" in fields.slots(place.slot.row) else {})
        elif value is not None and not place.slot.row:
            draft = place.with_value(value)
        done.add(place.path)


def random_draft(kind, campaign, game, rng, typed=None):
    """About half of the fields, near their defaults, with one more row or hero here and there."""

    def value_for(place):
        field = place.slot.field
        if rng.random() < 0.5:
            return None
        if isinstance(field, fields.Rows):
            return 2
        if isinstance(field, fields.Number):
            return max(field.low, min(field.high, (place.slot.default or 0) + rng.randint(-3, 3)))
        if isinstance(field, fields.Choice):
            return rng.choice(list(field.options))
        if isinstance(field, fields.Flag):
            return rng.random() < 0.5
        if isinstance(field, fields.Who):
            return rng.choice(heroes(campaign)).who
        if isinstance(field, fields.Conditions):
            known = list(campaign.house(game).conditions)
            return rng.sample(known, min(len(known), rng.randint(0, 2)))
        return None

    return retyped(kind, dict(typed or {}), GameView(campaign, game), value_for)


def snapshot(campaign):
    return {(type(record), record.id): record for record in campaign.store.records()}


def check_position(campaign, run_id):
    now = runs.view_of(campaign, run_id)
    assert now.board.pieces
    reopened = runs.view_of(open_campaign(campaign.built_in, campaign.store), run_id)
    assert (reopened.prompt, reopened.state, reopened.board) == (now.prompt, now.state, now.board)
    if now.state.outcome:
        assert now.state.outcome in [outcome.id for outcome in now.procedure.outcomes_of(now.setup)]
    if now.procedure.odds and now.prompt:
        assert sum(odds(now.position, timed=True).chances.values()) == 1
        assert not now.procedure.damage or expected_damage(now.position) >= 0


def sweep(evening, procedure_id, seed, at_each_prompt=lambda run_id: None, most_prompts=60):
    """Seed 0 has no characters, and seed 1 the party's defaults: both must begin. Later seeds vary everything."""
    campaign, game, rng = evening.campaign, evening.game, random.Random(seed)
    procedure = campaign.procedure(procedure_id)
    if seed and not heroes(campaign):
        seat_party(campaign, game)
    run = setups.start(campaign, procedure_id)
    if seed > 1:
        for rule in campaign.rulebooks[game].house_rules:
            settings.set_house_rule(campaign, game, rule.id, rng.choice(list(rule.options)))
        setups.edit(campaign, run.id, random_draft(procedure.setup, campaign, game, rng, run.draft))
    else:
        assert runs.view_of(campaign, run.id).prompt, runs.view_of(campaign, run.id).blocked
    for _ in range(most_prompts):
        check_position(campaign, run.id)
        at_each_prompt(run.id)
        now, before = runs.view_of(campaign, run.id), snapshot(campaign)
        try:
            if seed > 1 and now.prompt and not now.state.outcome and rng.random() < 0.1:
                runs.overrule(campaign, run.id, rng.choice(now.procedure.outcomes_of(now.setup)).id)
            elif not bot.move(campaign, run.id, rng):
                break
        except Refusal:
            assert snapshot(campaign) == before
            continue
        after = snapshot(campaign)
        campaign.undo()
        assert snapshot(campaign) == before
        campaign.redo()
        last_answer.take_back(campaign, run.id)
        assert snapshot(campaign) == before
        campaign.undo()
        assert snapshot(campaign) == after
    if runs.view_of(campaign, run.id).outcome:
        assert [line for line in campaign.store.lines(LineQuery(kind="result")) if not line.undone]
    for child in campaign.all(Run):
        check_position(campaign, child.id)
