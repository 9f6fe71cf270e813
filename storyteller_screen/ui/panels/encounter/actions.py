"""All that is done to the encounter and to its combatants, other than attacking."""

from functools import partial

from storyteller_screen.model import removal
from storyteller_screen.model.campaign import Changed
from storyteller_screen.model.campaign.game_view import combatants, heroes
from storyteller_screen.model.campaign.records import Character, Line, OwnDice, Ruled
from storyteller_screen.model.characters.characters import OWN_DICE_NAMES
from storyteller_screen.model.encounter import casualties, encounter, turn_order
from storyteller_screen.model.runs import attacks, own_dice
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import listed
from storyteller_screen.ui.keys.keymap import key_name
from storyteller_screen.ui.panels.characters import verbs
from storyteller_screen.ui.panels.characters.listing import CharacterList, Verb
from storyteller_screen.ui.panels.encounter.initiative import ask_initiative
from storyteller_screen.ui.panels.foes.form import FoeForm
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Action, MenuItem, pop_menu, with_tick
from storyteller_screen.ui.widgets.dialogs import ask
from storyteller_screen.ui.widgets.text import shortened

_RULINGS: dict[Ruled, str] = {
    "down": "Down",
    "fled": "Fled",
    "dead": "Dead",
    "up": "Still fighting, whatever the rules say",
    "": "As the rules say",
}


def _need_combatants(context: WindowContext) -> None:
    if not context.campaign.encounter.combatants:
        raise Refusal(
            f"Nobody is in the encounter. Open it with {key_name('Encounter')}, "
            f"then {key_name('encounter.party')} adds the party and {key_name('encounter.foes')} adds foes."
        )


def next_turn(context: WindowContext) -> None:
    """A fight that would begin with no hero in it offers the party first."""
    _need_combatants(context)
    campaign = context.campaign
    if campaign.encounter.round or not heroes(campaign) or any(each.kind == "hero" for each in combatants(campaign)):
        _pass_turn(context)
        return
    choices: list[tuple[str, Action]] = [
        ("Add the party and begin", partial(_begin_with_party, context)),
        ("Begin without them", partial(_pass_turn, context)),
    ]
    ask(context.window, "No hero is in this fight", listed([hero.name for hero in heroes(campaign)]), choices)


def _begin_with_party(context: WindowContext) -> None:
    add_party(context)
    _pass_turn(context)


def _pass_turn(context: WindowContext) -> None:
    """With the panel out of sight, a notice says whose turn it is, ahead of whatever the turn announced."""
    campaign = context.campaign
    heard: list[Changed] = []
    campaign.listeners.append(heard.append)
    try:
        encounter.next_turn(campaign)
    finally:
        campaign.listeners.remove(heard.append)
    actor = campaign.get(Character, campaign.encounter.turn)
    if actor and not context.docks.all["encounter"].in_front:
        alerts = [line.text for changed in heard for line in changed.new(Line) if line.alert]
        context.tell(" · ".join([f"Round {campaign.encounter.round}: {shortened(actor.name)}’s turn", *alerts]))


def add_party(context: WindowContext) -> None:
    if not (party := heroes(context.campaign)):
        raise Refusal(f"There are no heroes yet. Add them in Party ({key_name('Party')}).")
    with context.campaign.change("the party joining"):
        encounter.join(context.campaign, [hero.id for hero in party])


def roll_initiative(context: WindowContext) -> None:
    _need_combatants(context)
    turn_order.roll_initiative(context.campaign)


def ask_to_end(context: WindowContext) -> None:
    _need_combatants(context)
    campaign = context.campaign
    text = "Conditions that are counted in turns run on by the clock."
    choices: list[tuple[str, Action]] = [("End", partial(removal.end_encounter, campaign))]
    if any(each.kind == "foe" for each in combatants(campaign)):
        clear = partial(removal.end_encounter, campaign, dismiss_foes=True)
        choices = [("End and clear its foes away", clear), ("End and keep them", choices[0][1])]
        text += " A foe who is one of a kind, and is still up or has fled, waits in Foes either way."
    ask(context.window, "End the encounter?", text, choices)


def ways_to_roll(context: WindowContext, people: list[Character]) -> list[MenuItem]:
    def choose(how: OwnDice) -> None:
        with context.campaign.change(f"how {listed([each.name for each in people])} rolls"):
            for each in people:
                own_dice.set_own_dice(context.campaign, each.id, how)

    who, now = shortened(people[0].name, 30) if len(people) == 1 else "Each", own_dice.own_dice(people[0])
    return [
        (with_tick(f"{who} {words.lower()}", how == now), partial(choose, how)) for how, words in OWN_DICE_NAMES.items()
    ]


def _offer_ways_to_roll(rows: CharacterList) -> None:
    pop_menu(rows, ways_to_roll(rows.context, rows.chosen()), rows.beside_current())


def _offer_rulings(rows: CharacterList) -> None:
    """For someone who is out, the first brings them back."""
    campaign, first = rows.campaign, rows.foremost()
    rulings = list(_RULINGS)
    if casualties.out(campaign, first):
        rulings.insert(0, rulings.pop(rulings.index("" if first.ruled else "up")))
    items = [(_RULINGS[ruled], partial(casualties.rule, campaign, rows.chosen_ids(), ruled)) for ruled in rulings]
    pop_menu(rows, items, rows.beside_current())


def _delay_or_step_in(rows: CharacterList) -> None:
    """The selected one steps in, if they are delaying. Otherwise whoever is acting delays."""
    delaying = {each.id for each in rows.campaign.encounter.combatants if each.delaying}
    if waiting := [each.id for each in rows.selected() if each.id in delaying]:
        encounter.step_in(rows.campaign, waiting[0])
    else:
        encounter.delay(rows.campaign)


def _toggle_surprise(rows: CharacterList) -> None:
    ids = [each.id for id_ in rows.chosen_ids() for each in encounter.sharing_with(rows.campaign, id_)]
    turn_order.set_surprised(rows.campaign, ids, not all(encounter.combatant(rows.campaign, i).surprised for i in ids))


def _move(by: int, rows: CharacterList) -> None:
    mover = rows.foremost()
    turn_order.move(rows.campaign, mover.id, rows.items.index(mover) + by)
    rows.scrollTo(rows.currentIndex())


def _remove(rows: CharacterList) -> None:
    """Whoever is acting goes last, so that the turn never passes to another who is leaving."""
    campaign = rows.campaign
    leaving = sorted(rows.chosen(), key=lambda each: each.id == campaign.encounter.turn)
    with campaign.change(f"{listed([each.name for each in leaving])} leaving"):
        for each in leaving:
            removal.dismiss(campaign, each.id)


def _attack(rows: CharacterList) -> None:
    campaign = rows.campaign
    if not campaign.encounter.turn:
        raise Refusal(f"Begin the fight first, with {key_name('Next turn')}.")
    attacks.aimed(campaign, campaign.need(Character, campaign.encounter.turn), rows.foremost())
    rows.context.open("attack:again")


ADDING = (
    Verb("encounter.party", "Add the party", lambda rows: add_party(rows.context)),
    Verb("encounter.foes", "Add kept foes…", lambda rows: rows.context.show_panel("foes")),
    Verb("characters.new", "Make a foe…", lambda rows: FoeForm(rows.context, joining=True)),
    Verb("encounter.prepared", "Bring in a prepared encounter…", lambda rows: rows.context.open("begin:")),
)
VERBS = (
    Verb("encounter.attack", "Attack this combatant", _attack),
    verbs.CHANGE,
    verbs.AFFLICT,
    verbs.END_CONDITION,
    Verb("encounter.down", "Down, fled or dead…", _offer_rulings),
    verbs.HIDE,
    verbs.SHEET,
    verbs.KEEP,
    Verb("encounter.dice", "Own dice, or rolled for…", _offer_ways_to_roll),
    Verb("encounter.initiative", "Type the initiative…", ask_initiative),
    Verb("encounter.roll", "Roll initiative", lambda rows: roll_initiative(rows.context)),
    Verb(
        "encounter.share",
        "Share one turn, or part",
        lambda rows: turn_order.toggle_shared_turn(rows.campaign, rows.chosen_ids()),
    ),
    Verb("encounter.surprise", "Surprised, or not", _toggle_surprise),
    Verb("encounter.later", "Act later: delay this turn, or step in", _delay_or_step_in),
    Verb("encounter.earlier_place", "Move up", partial(_move, -1)),
    Verb("encounter.later_place", "Move down", partial(_move, 1)),
    Verb("delete", "Remove from the encounter", _remove),
    *ADDING,
    Verb("encounter.end", "End the encounter…", lambda rows: ask_to_end(rows.context)),
)
