"""Conditions on characters: gaining them, and the ways they end."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import structs

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.game_view import sheet_of
from storyteller_screen.model.campaign.records import ROUTINE, Affliction, Character, Ending, Gist, Impact, Topic
from storyteller_screen.model.characters import sheet_values
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.house import House
from storyteller_screen.rules.sheets import Sheet
from storyteller_screen.rules.time.game_time import DAY, HOUR, span
from storyteller_screen.rules.words import count, listed
from storyteller_screen.rules.world import ConditionEnded, ConditionGained

BY_HAND = Ending()
WITH_SCENE = Ending("scene")


def after_rounds(campaign: Campaign, rounds: int) -> Ending:
    """In a fight, it ends as the turn of whoever is acting now comes round for that many-th time."""
    now = campaign.clock.seconds
    return Ending("rounds", campaign.encounter.turn, rounds, now + rounds * campaign.playing.round_seconds, now)


def after_time(campaign: Campaign, seconds: int) -> Ending:
    return Ending("time", at=campaign.clock.seconds + seconds, began=campaign.clock.seconds)


def with_turn(campaign: Campaign, kind: Literal["turn-start", "turn-end"], combatant: str) -> Ending:
    """At the start or the end of that combatant's next turn."""
    return structs.replace(after_rounds(campaign, 1), kind=kind, anchor=combatant)


def is_brief(campaign: Campaign, ending: Ending) -> bool:
    """It runs out within the hour, which is too soon for the recap to tell of it."""
    return ending.at is not None and ending.at - campaign.clock.seconds <= HOUR


def definition(campaign: Campaign, affliction: Affliction) -> Condition:
    return _defined(campaign, affliction.rulebook, affliction.condition)


def _defined(campaign: Campaign, rulebook: str, id_: str) -> Condition:
    defined = campaign.house(rulebook).conditions if rulebook in campaign.rulebooks else {}
    return defined.get(id_) or Condition(id_, id_)


def named(campaign: Campaign, rulebook: str, id_: str) -> str:
    return _defined(campaign, rulebook, id_).name


def names_known(campaign: Campaign, affliction: Affliction) -> list[str]:
    """What the players call it: nothing, if it is wholly secret."""
    return [named(campaign, affliction.rulebook, id_) for id_ in known.seems(affliction)]


def time_left(campaign: Campaign, ending: Ending) -> str:
    """For a chip: "2 rounds". Empty for a condition that is ended by hand."""
    anchor = campaign.get(Character, ending.anchor)
    if ending.kind == "scene":
        return "this scene"
    if ending.kind in ("turn-start", "turn-end") and anchor:
        return f"until {anchor.name}’s turn {'starts' if ending.kind == 'turn-start' else 'ends'}"
    if ending.kind == "time" and ending.at is not None:
        calendar, now = campaign.calendar, campaign.clock.seconds
        far = calendar.months and ending.at - now > DAY
        return f"until {calendar.date(ending.at, now)}" if far else span(ending.at - now)
    return count(max(ending.turns, 1), "round") if ending.kind != "hand" else ""


def stopped_by(
    campaign: Campaign, character: Character, read: Callable[[Campaign, Character, str], Sheet] = sheet_of
) -> list[str]:
    """The names of the conditions that cost this character their actions."""
    games = {affliction.rulebook for affliction in character.afflictions} & set(campaign.shown_ids)
    sheets = [read(campaign, character, game) for game in sorted(games)]
    return [c.name for sheet in sheets for c in sheet.house.active(sheet.conditions) if c.no_actions]


def afflict(
    campaign: Campaign,
    ids: Sequence[str],
    rulebook: str,
    condition: str,
    ending: Ending | None = None,
    *,
    source: str = "",
    secret: bool = False,
) -> None:
    """Without an ending, it lasts as long as it usually does. Gained again, it escalates or takes the new ending."""
    house = campaign.house(rulebook)
    house.check_known([condition])
    given = house.conditions[condition]
    with campaign.change(f"{given.name} on {listed([campaign.need(Character, id_).name for id_ in ids])}"):
        for id_ in ids:
            character = campaign.need(Character, id_)
            gained = _escalated(house, given, sheet_of(campaign, character, rulebook).conditions)
            believed = [c for each in character.afflictions if each.rulebook == rulebook for c in known.seems(each)]
            lasts = ending or (after_rounds(campaign, gained.rounds) if gained.rounds else BY_HAND)
            seen = None if secret else _escalated(house, given, believed)
            _gain(campaign, character, condition, gained, seen, Affliction(rulebook, gained.id, lasts, source))


def _escalated(house: House, given: Condition, present: Sequence[str]) -> Condition:
    active = {each.id for each in house.active(present)}
    worse = [becomes for has, becomes in given.escalates.items() if has in active]
    return house.conditions[worse[-1]] if worse else given


def _displaced_by(condition: Condition) -> tuple[str, ...]:
    return condition.supersedes if condition.stacks else (condition.id, *condition.supersedes)


def _gain(
    campaign: Campaign,
    character: Character,
    given: str,
    gained: Condition,
    seen: Condition | None,
    affliction: Affliction,
) -> None:
    """`seen` is what the players believe is gained. Whatever else they believed, they go on believing."""
    replaced = {(affliction.rulebook, condition) for condition in _displaced_by(gained)}
    lost = [each for each in character.afflictions if (each.rulebook, each.condition) in replaced]
    if seen != gained:
        ended = _displaced_by(seen) if seen else ()
        believed = [id_ for each in lost for id_ in known.seems(each) if id_ not in ended]
        affliction = structs.replace(affliction, secret=True, seems=(*believed, *([seen.id] if seen else [])))
    campaign.put(character, afflictions=(*(each for each in character.afflictions if each not in lost), affliction))
    if affliction.ending.at is not None and campaign.clock.busy:
        # It runs from now, so whatever this character does next cannot have happened earlier.
        campaign.put(campaign.clock, busy=campaign.clock.busy | {character.id: campaign.clock.seconds})
    details = [time_left(campaign, affliction.ending), affliction.source and f"from {affliction.source}"]
    impact = Impact(character.id, affliction.rulebook, given=given, gained=affliction, lost=tuple(lost))
    told = f" is {seen.name}" if seen else ""
    journal.write_about(
        campaign,
        character,
        f" is {gained.name}",
        told,
        aside=" · ".join(filter(None, details)),
        impact=impact,
        gist=_gist("gain", character, seen.name if seen else "", minor=is_brief(campaign, affliction.ending)),
    )
    campaign.announce(ConditionGained(character.who, gained.id), affliction.rulebook, secret=affliction.secret)
    _fit_pools(campaign, character, affliction)


def _fit_pools(campaign: Campaign, before: Character, affliction: Affliction) -> None:
    """A pool falls with a maximum that the condition's coming or going has lowered, and never rises with one."""
    book = affliction.rulebook
    if book in campaign.rulebooks and campaign.house(book).changed_stats:
        sheet_values.hold_pools(campaign, book, sheet := sheet_of(campaign, before, book))
        for key, held, most in sheet_values.overfull(campaign, book, sheet):
            with journal.in_secret(affliction.secret), journal.in_reaction():
                sheet_values.adjust(
                    campaign, before.id, book, key, most - held, reason="its maximum fell", by_hand=False
                )


def cure(campaign: Campaign, id_: str, rulebook: str, condition: str) -> None:
    """Of one that stacks, only the latest ends."""
    held = campaign.need(Character, id_).afflictions
    if same := [each for each in held if (each.rulebook, each.condition) == (rulebook, condition)]:
        end(campaign, id_, same[-1])


def end(campaign: Campaign, id_: str, affliction: Affliction, *, alert: bool = False) -> None:
    character = campaign.need(Character, id_)
    if affliction not in (left := list(character.afflictions)):
        return
    left.remove(affliction)
    name, believed = definition(campaign, affliction).name, names_known(campaign, affliction)
    same = [each for each in left if (each.rulebook, each.condition) == (affliction.rulebook, affliction.condition)]
    with campaign.change(f"ending {name} on {character.name}"):
        campaign.put(character, afflictions=tuple(left))
        told = _ended(listed(believed, "or"), sum(bool(known.seems(each)) for each in same)) if believed else ""
        impact = None if alert else Impact(id_, affliction.rulebook, lost=(affliction,))  # running out is no mistake
        journal.write_about(
            campaign,
            character,
            _ended(name, len(same)),
            told,
            alert=alert,
            impact=impact,
            gist=_gist("loss", character, listed(believed, "or")),
        )
        ended = ConditionEnded(character.who, affliction.condition)
        campaign.announce(ended, affliction.rulebook, secret=affliction.secret)
        _fit_pools(campaign, character, affliction)


def _gist(topic: Topic, character: Character, name: str, *, minor: bool = False) -> Gist:
    return Gist(topic, name, who=known.who(character), minor=minor) if character.kind == "hero" else ROUTINE


def _ended(name: str, left: int) -> str:
    return f" is less {name}: {left} left" if left else f" is no longer {name}"


def revise_endings(campaign: Campaign, revise: Callable[[Ending], Ending | None]) -> None:
    """Pass every running duration through `revise`. Where it gives None, the condition ends."""
    for character in [each for each in campaign.all(Character) if each.afflictions]:
        endings = [(affliction, revise(affliction.ending)) for affliction in character.afflictions]
        kept = tuple(structs.replace(affliction, ending=ending or affliction.ending) for affliction, ending in endings)
        campaign.put(campaign.need(Character, character.id), afflictions=kept)
        for affliction, ending in endings:
            if ending is None:
                end(campaign, character.id, affliction, alert=True)


def loosen_anchors(campaign: Campaign) -> None:
    """What is left of a duration whose combatant is no longer in the encounter runs on in plain rounds."""
    present = {"", *(combatant.id for combatant in campaign.encounter.combatants)}
    revise_endings(campaign, lambda e: e if e.anchor in present else after_rounds(campaign, max(e.turns, 1)))
