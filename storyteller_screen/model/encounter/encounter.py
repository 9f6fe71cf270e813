"""Turn order and rounds, and the durations that hang on them."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.game_view import combatants, unaware_sheet
from storyteller_screen.model.campaign.records import Character, Combatant, Encounter, Ending, Fighter, Gist
from storyteller_screen.model.characters import conditions
from storyteller_screen.model.encounter import casualties, sightings
from storyteller_screen.model.encounter.fight_summary import summed_up
from storyteller_screen.model.journal import journal
from storyteller_screen.model.time import clock
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import listed
from storyteller_screen.rules.world import EncounterEnded, LeftEncounter, RoundBegan, RoundEnded, TurnBegan, TurnResumed


def join(campaign: Campaign, ids: Sequence[str], initiative: int | None = None) -> None:
    """Someone who joins above the present turn first acts in the next round."""
    with campaign.change(f"{listed([campaign.need(Character, id_).name for id_ in ids])} joining"):
        for id_ in ids:
            encounter = campaign.encounter
            order = list(encounter.combatants)
            if all(one.id != id_ for one in order):
                place = place_for(order, initiative)
                passed = any(one.id == encounter.turn for one in order[place:])
                character = campaign.need(Character, id_)
                out, seen_out = casualties.out(campaign, character), casualties.seems_out(campaign, character)
                order.insert(place, Combatant(id_, initiative, passed, out, seen_out))
                campaign.put(encounter, combatants=tuple(order))
        sightings.notice(campaign)


def place_for(order: Sequence[Combatant], initiative: int | None) -> int:
    """Behind everyone with as much or more, so that a tie keeps the order in which it was given."""
    if initiative is None:
        return len(order)
    ahead = [n for n, other in enumerate(order, 1) if other.initiative is not None and other.initiative >= initiative]
    return max(ahead, default=0)


def combatant(campaign: Campaign, id_: str) -> Combatant:
    for each in campaign.encounter.combatants:
        if each.id == id_:
            return each
    raise Refusal("That character is not in the encounter.")


def sharing_with(campaign: Campaign, id_: str) -> list[Combatant]:
    """All who have that one's turn, in order."""
    one = combatant(campaign, id_)
    return [each for each in campaign.encounter.combatants if each is one or (one.shares and each.shares == one.shares)]


def revise(campaign: Campaign, id_: str, **fields: Any) -> None:
    order = campaign.encounter.combatants
    campaign.put(
        campaign.encounter, combatants=tuple(structs.replace(e, **fields) if e.id == id_ else e for e in order)
    )


def takes_turn(campaign: Campaign, one: Combatant) -> bool:
    return not (one.surprised or casualties.out(campaign, campaign.need(Character, one.id)))


def coming(campaign: Campaign) -> list[Combatant]:
    """Whose turns follow the present one, through the next round."""
    return [each for each in places_to_come(campaign) if takes_turn(campaign, each)]


def places_to_come(campaign: Campaign) -> list[Combatant]:
    """With those who will be passed over."""
    encounter = campaign.encounter
    now = sharing_with(campaign, encounter.turn) if encounter.turn else []
    this_round = [each for each in encounter.combatants if not each.acted and each not in now]
    return [*this_round, *(structs.replace(each, surprised=False) for each in encounter.combatants)]


def next_turn(campaign: Campaign) -> None:
    """The first call starts the fight. It passes over the rest of a shared turn, and whoever is out or surprised."""
    encounter = campaign.encounter
    if not encounter.combatants:
        return
    with campaign.change("next turn" if encounter.round else "starting the encounter"):
        if encounter.turn:
            _end_shared_turn(campaign)
        _pass_to_someone_able(campaign)


def _end_shared_turn(campaign: Campaign) -> None:
    """Each who has a part in it still begins and ends their turn, so durations run."""
    id_ = campaign.encounter.turn
    _end_turn(campaign, id_)
    for each in sharing_with(campaign, id_):
        if not each.acted:
            _begin_turn(campaign, each.id)
            _end_turn(campaign, each.id)


def pass_within_shared_turn(campaign: Campaign, id_: str) -> None:
    """Once one of several has acted, the next of them is up. After the last, the turn waits to be passed."""
    if not id_ or campaign.encounter.turn != id_:
        return
    waiting = [each for each in sharing_with(campaign, id_) if not each.acted]
    if any(takes_turn(campaign, each) for each in waiting):
        for each in waiting:
            _end_turn(campaign, campaign.encounter.turn)
            _begin_turn(campaign, each.id)
            if takes_turn(campaign, each):
                break
        _say_if_stopped(campaign)


def _pass_to_someone_able(campaign: Campaign) -> None:
    """A turn that is passed over still begins and ends, so durations run. If nobody is able, it moves on by one."""
    sightings.end_turn(campaign)
    for _ in range(2 * len(campaign.encounter.combatants)):
        _pass_turn(campaign)
        id_ = campaign.encounter.turn
        if takes_turn(campaign, combatant(campaign, id_)) or not coming(campaign):
            break
        _end_turn(campaign, id_)
    _say_if_stopped(campaign)


def _say_if_stopped(campaign: Campaign) -> None:
    actor = campaign.need(Character, campaign.encounter.turn)
    if stopped := conditions.stopped_by(campaign, actor):
        seen = conditions.stopped_by(campaign, actor, unaware_sheet)
        told = f" cannot act: {listed(seen)}" if seen else ""
        journal.write_about(campaign, actor, f" cannot act: {listed(stopped)}", told, "result", alert=True)


def delay(campaign: Campaign) -> None:
    """Whoever is acting waits, until they step in or their next turn comes."""
    if not (id_ := campaign.encounter.turn):
        raise Refusal("The fight has not begun.")
    character = campaign.need(Character, id_)
    with campaign.change(f"{character.name} delaying"):
        revise(campaign, id_, delaying=True, shares="")
        journal.write_about(campaign, character, " delays", " delays", "result")
        _pass_to_someone_able(campaign)


def step_in(campaign: Campaign, id_: str) -> None:
    """Someone who is delaying acts now, and keeps that place. Whoever is up, and has not attacked yet, goes on next."""
    one, character = combatant(campaign, id_), campaign.need(Character, id_)
    if not one.delaying:
        raise Refusal(f"{character.name} is not delaying.")
    with campaign.change(f"{character.name} stepping in"):
        turn, round_ = campaign.encounter.turn, campaign.encounter.round
        if combatant(campaign, turn).attacked == round_:
            _end_shared_turn(campaign)
        else:
            revise(campaign, turn, acted=False, interrupted=True)
        sightings.end_turn(campaign)
        up = sharing_with(campaign, turn)
        moved = structs.replace(combatant(campaign, id_), initiative=up[0].initiative, shares="")
        order = [each for each in campaign.encounter.combatants if each.id != id_]
        order.insert(order.index(up[-1]) + 1 if any(e.attacked == round_ for e in up) else order.index(up[0]), moved)
        campaign.put(campaign.encounter, combatants=tuple(order), turn=id_)
        journal.write_about(campaign, character, " steps in", " steps in", "result")
        if one.acted:
            revise(campaign, id_, delaying=False)
            campaign.announce(TurnResumed(character.who))
        else:  # a new round has begun, and this is their turn in it
            _begin_turn(campaign, id_)


def _end_turn(campaign: Campaign, id_: str) -> None:
    def counted(ending: Ending) -> Ending | None:
        return None if ending.kind == "turn-end" and ending.anchor == id_ and not ending.turns else ending

    conditions.revise_endings(campaign, counted)


def _pass_turn(campaign: Campaign) -> None:
    starting = not campaign.encounter.round
    if starting or all(one.acted for one in campaign.encounter.combatants):
        _next_round(campaign)
    _begin_turn(campaign, next(one.id for one in campaign.encounter.combatants if not one.acted), starting=starting)


def _begin_turn(campaign: Campaign, id_: str, *, starting: bool = False) -> None:
    before = combatant(campaign, id_)
    if before.delaying:
        _end_turn(campaign, id_)  # the one that was never taken
    revise(campaign, id_, acted=True, delaying=False, interrupted=False)
    campaign.put(campaign.encounter, turn=id_)
    if before.interrupted:
        campaign.announce(TurnResumed(campaign.need(Character, id_).who))
        return

    def counted(ending: Ending) -> Ending | None:
        if starting and ending.kind == "rounds" and not ending.anchor:
            return conditions.after_rounds(campaign, ending.turns)
        if ending.anchor != id_:
            return ending
        over = ending.turns <= 1 and ending.kind != "turn-end"
        return None if over else structs.replace(ending, turns=max(ending.turns - 1, 0))

    conditions.revise_endings(campaign, counted)
    campaign.announce(TurnBegan(campaign.need(Character, id_).who))
    if (one := combatant(campaign, id_)).out:
        revise(campaign, id_, missed=one.missed + 1)


def _next_round(campaign: Campaign) -> None:
    ended = campaign.encounter.round
    if ended:
        campaign.announce(RoundEnded(ended))
        clock.pass_round(campaign)
    clock.gather(campaign)
    order = tuple(
        structs.replace(one, acted=False, surprised=one.surprised and not ended)
        for one in campaign.encounter.combatants
    )
    campaign.put(campaign.encounter, combatants=order, round=ended + 1, turn_seen="")
    sightings.begin_round(campaign)
    campaign.announce(RoundBegan(ended + 1))


def leave(campaign: Campaign, id_: str) -> None:
    """Durations that hung on the leaver's turn pass to whoever is next, and so end at the same point in the order."""
    encounter = campaign.encounter
    ids = [one.id for one in encounter.combatants]
    if id_ not in ids:
        return
    with campaign.change(f"{campaign.need(Character, id_).name} leaving"):
        if len(ids) == 1:
            disband(campaign)
            return
        acting = encounter.turn == id_
        heir = ids[(ids.index(id_) + 1) % len(ids)]
        if acting:
            _end_turn(campaign, id_)
        campaign.put(
            campaign.encounter, combatants=tuple(each for each in campaign.encounter.combatants if each.id != id_)
        )
        campaign.announce(LeftEncounter(campaign.need(Character, id_).who))
        if acting:
            _pass_to_someone_able(campaign)
            heir = campaign.encounter.turn
        conditions.revise_endings(
            campaign, lambda e: structs.replace(e, kind="rounds", anchor=heir) if e.anchor == id_ else e
        )


def disband(campaign: Campaign) -> None:
    """What is left of a duration in turns runs on by the clock."""
    if campaign.encounter.round:
        campaign.announce(EncounterEnded(all(each.acted for each in campaign.encounter.combatants)))
        encounter, everyone = campaign.encounter, combatants(campaign)
        text = summed_up(encounter.round, [(each.name, casualties.out(campaign, each)) for each in everyone])
        left = tuple(_with_conditions(campaign, each) for each in casualties.as_seen(campaign, everyone))
        told = summed_up(encounter.rounds_seen, [(each.who.name, each.out) for each in left])
        gist = Gist("fight-end", amount=encounter.rounds_seen, fighters=left)
        line = journal.write(campaign, text, "time", public=encounter.rounds_seen > 0, told=told, gist=gist)
        campaign.put(line, ends_fight=True, alert=True)
    leaving = combatants(campaign)
    if campaign.encounter != Encounter():
        campaign.put(Encounter())
    for character in leaving:
        campaign.announce(LeftEncounter(character.who))
        if character.ruled != "dead":
            campaign.put(campaign.need(Character, character.id), ruled="")
    conditions.loosen_anchors(campaign)


def _with_conditions(campaign: Campaign, fighter: Fighter) -> Fighter:
    held = () if fighter.who.foe else campaign.need(Character, fighter.who.id).afflictions
    lasting = (each for each in held if not conditions.is_brief(campaign, each.ending))
    names = (name for each in lasting for name in conditions.names_known(campaign, each))
    return structs.replace(fighter, conditions=tuple(dict.fromkeys(names)))
