"""An attack's one line of the journal, under which its working is folded."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.records import Affliction, Blow, Character, Impact, Line
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.model.encounter import casualties
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.features.fighting import Out
from storyteller_screen.rules.procedure import AnyProcedure, State
from storyteller_screen.rules.rolls import Person
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import listed, signed


def damage_key(rulebook: Rulebook) -> str:
    """Empty in a game whose hits leave wounds instead."""
    if rulebook.fighting and rulebook.fighting.wounds:
        return ""
    pools = (stat.key for stat in sheet_values.pools(rulebook))
    return (rulebook.fighting and rulebook.fighting.damage) or next(pools, "")


def as_known(campaign: Campaign, people: Sequence[Person]) -> dict[str, Person]:
    return {who.id: known.who(character) for who in people if (character := campaign.get(Character, who.id))}


def is_blow(campaign: Campaign, procedure: AnyProcedure) -> bool:
    """By its id, as a run keeps the procedure that it began with when the game is edited."""
    fighting = campaign.rulebooks[procedure.rulebook].fighting
    return fighting is not None and procedure.id in (fighting.attack.id, fighting.area.id)


def struck(campaign: Campaign, rulebook: str, by: Person, aimed_at: Sequence[Person], state: State, area: str) -> Blow:
    fighting = campaign.rulebooks[rulebook].fighting
    missed = not area and fighting is not None and state.outcome not in fighting.hits
    remark = fighting.remark(state) if fighting and not area else ""
    return Blow(rulebook, by, tuple(aimed_at), as_known(campaign, (by, *aimed_at)), missed, area, remark=remark)


def is_seen(campaign: Campaign, blow: Blow) -> bool:
    """Of an area effect: a hero whom the players know has a part in it, or it is seen to begin and to land."""
    source, *targets = (campaign.get(Character, who.id) for who in (blow.by, *blow.targets))
    seen = [each for each in (source, *targets) if each and known.in_sight(campaign, each)]
    return any(each.kind == "hero" for each in seen) or (bool(seen) and (source is None or source in seen))


def sum_up(campaign: Campaign, event: str, blow: Blow, outcome: str, *, public: bool) -> None:
    """Once an attack or an area effect is over. Whoever else it harmed counts as a target too."""
    impacts = _impacts(campaign, event)
    ids = dict.fromkeys(each.id for each in impacts if not (each.cost or each.follows))
    aimed_at = {who.id for who in blow.targets}
    touched = [each for id_ in ids if (each := campaign.get(Character, id_))]
    others = [each.who for each in touched if each.id not in (*aimed_at, blow.by.id)]
    strayed = blow.missed and others and not aimed_at.intersection(ids)
    blow = structs.replace(
        blow,
        targets=tuple(others if strayed else (*blow.targets, *others)),
        known=blow.known | as_known(campaign, others),
        missed=blow.missed and not strayed,
        felled={each.id: out for each in touched if (out := casualties.out(campaign, each))},
        seen_felled={each.id: out for each in touched if (out := casualties.seems_out(campaign, each))},
    )
    line = journal.write(campaign, "", aside=outcome)
    campaign.put(worded(campaign, structs.replace(line, public=public, sums_up=True), blow, impacts))


def cut_short(campaign: Campaign, event: str, blow: Blow) -> None:
    """An attack that was given up folds away too. What was paid for it stands."""
    what = f"{blow.by}’s attack" if blow.by.name else blow.area
    with journal.part_of(event):
        line = journal.write(campaign, f"{what} on {listed([who.name for who in blow.targets])} was given up", "note")
    campaign.put(line, sums_up=True, impacts=_impacts(campaign, event))


def _impacts(campaign: Campaign, event: str) -> tuple[Impact, ...]:
    working = [line for line in journal.since(campaign, event) if line.event == event and not line.sums_up]
    return tuple(each for line in working if not line.undone for each in line.impacts)


def is_played(campaign: Campaign, line: Line) -> bool:
    """The line's game, and every stat that it changed, are still there."""
    books = campaign.rulebooks
    there = all(each.rulebook in books and each.key in ("", *books[each.rulebook].stat) for each in line.impacts)
    return there and (line.blow is None or line.blow.rulebook in books)


def worded(campaign: Campaign, line: Line, blow: Blow, impacts: Sequence[Impact]) -> Line:
    """The line as it tells this blow, to the Storyteller and to the players."""
    text, told = (_in_words(campaign, blow, impacts, for_players) for for_players in (False, True))
    return structs.replace(line, text=text, told="" if told == text else told, blow=blow, impacts=tuple(impacts))


def _in_words(campaign: Campaign, blow: Blow, impacts: Sequence[Impact], for_players: bool) -> str:
    """Such as "Rusk hits Oren for 12; Oren is Shaken". Players get no foe's numbers, and nothing of a hidden one."""

    def seen_as(who: Person) -> Person:
        return blow.known.get(who.id, Person(known.UNSEEN, foe=True)) if for_players and who.id else who

    damage, felled = damage_key(campaign.rulebooks[blow.rulebook]), blow.seen_felled if for_players else blow.felled
    hit, aftermath = [], []
    for who in (*blow.targets, *[blow.by] * (blow.by not in blow.targets)):
        seen, aimed_at = seen_as(who), who in blow.targets
        if for_players and seen.name == known.UNSEEN:
            hit += [seen.name] * (aimed_at and not blow.area and len(blow.targets) == 1)
            continue
        own = [each for each in impacts if each.id == who.id and not each.cost]
        numbers = [] if for_players and seen.foe else [each for each in own if each.key]
        dealt = -sum(each.asked for each in numbers if each.key == damage and aimed_at)
        marks = _marks(campaign, own, [e for e in numbers if e.key != damage or not aimed_at], for_players, felled)
        says_amount = damage and who.id and not (for_players and seen.foe) and (dealt or not (marks or blow.missed))
        hit += [f"{seen.name} for {dealt}" if says_amount else seen.name] * aimed_at
        if not (damage or marks or blow.missed or blow.area) and aimed_at and who.id:
            marks = ["is unharmed"]
        if not blow.area and blow.targets == (who,) and marks == [casualties.WORDS[out := felled.get(who.id, "")]]:
            hit[-1] += f": {out}"
        elif marks:
            aftermath.append(f"{seen.name} {listed(marks)}")
    source = seen_as(blow.by).name
    if blow.area and not for_players:
        source = f"{source}’s {blow.area}" if source and not blow.area.startswith("An ") else source or blow.area
    verb = "misses" if blow.missed else "hits"
    aftermath += [blow.remark] * bool(blow.remark and not for_players)
    return "; ".join((f"{source or 'An area effect'} {verb} {listed(hit) or 'the area'}", *aftermath))


def _newly_seen(gained: Affliction, lost: Sequence[Affliction]) -> list[str]:
    believed = [id_ for each in lost if gained.secret for id_ in known.seems(each)]
    return [id_ for id_ in known.seems(gained) if id_ not in believed]


def _marks(
    campaign: Campaign, own: Sequence[Impact], numbers: Sequence[Impact], for_players: bool, felled: Mapping[str, Out]
) -> list[str]:
    """What it left on one character, such as "has Hurt +1", "is Shaken" and "is down"."""
    moved = [f"{campaign.rulebooks[e.rulebook].stat[e.key].label} {signed(e.asked)}" for e in numbers]
    lost = [affliction for each in own for affliction in each.lost]
    gained = [(each, each.gained) for each in own if each.gained and each.gained not in lost]
    names = [
        conditions.named(campaign, each.rulebook, id_)
        for each, affliction in gained
        for id_ in (_newly_seen(affliction, each.lost) if for_players else [affliction.condition])
    ]
    out = felled.get(own[0].id, "") if own else ""
    marks = [f"has {listed(moved)}"] * bool(moved) + [f"is {listed(list(dict.fromkeys(names)))}"] * bool(names)
    return marks + [casualties.WORDS[out]] * (bool(out) and out not in map(str.lower, names))
