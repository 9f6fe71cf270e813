"""Putting one old event right from its journal line, and leaving what came after it.

The line is rewritten where it stands, so the recap tells what really happened. A new line records the correction.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice

from msgspec import structs

from storyteller_screen.model.campaign import Campaign, known
from storyteller_screen.model.campaign.game_view import combatants, sheet_of
from storyteller_screen.model.campaign.records import ROUTINE, Blow, Character, Gist, Impact, Line
from storyteller_screen.model.characters import conditions, sheet_values
from storyteller_screen.model.encounter import blows, casualties
from storyteller_screen.model.encounter.amending import Amendment
from storyteller_screen.model.journal import journal
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.words import number

_LOOKS_BACK = 300  # lines, for the latest event


def can_correct(line: Line) -> bool:
    """An attack is corrected as a whole, and not by the lines of its working."""
    return not line.undone and bool(line.blow or (line.impacts and not line.event))


def latest(campaign: Campaign) -> Line | None:
    """What the game did by itself in return is passed over."""
    lines = filter(can_correct, islice(journal.newest_first(campaign), _LOOKS_BACK))
    return next((line for line in lines if line.blow or not line.impacts[0].follows), None)


def subjects(line: Line) -> list[str]:
    """The ids of those to whom it happened."""
    return [who.id for who in line.blow.targets if who.id] if line.blow else [each.id for each in line.impacts[:1]]


def _amount_key(campaign: Campaign, line: Line) -> str:
    return blows.damage_key(campaign.rulebooks[line.blow.rulebook]) if line.blow else line.impacts[0].key


def _suffered(line: Line, subject: str) -> list[Impact]:
    return [each for each in line.impacts if each.id == subject and not (line.blow and (each.cost or each.follows))]


def amount_of(campaign: Campaign, line: Line, subject: str) -> int | None:
    """The damage or the change that can be typed over. None if it dealt in wounds or conditions alone."""
    key = _amount_key(campaign, line)
    return abs(sum(each.asked for each in _suffered(line, subject) if each.key == key)) if key else None


def wounds_for(campaign: Campaign, line: Line) -> dict[str, Sequence[str]]:
    """The results that can be chosen in place of an amount."""
    fighting = campaign.rulebooks[line.blow.rulebook].fighting if line.blow else None
    return dict(fighting.wounds) if fighting else {}


def marks_of(campaign: Campaign, line: Line, subject: str) -> dict[str, str]:
    """What else a blow left on them, which can be taken off it: each condition's id or number's key, with its name."""
    damage = _amount_key(campaign, line)
    return {
        each.given or each.key: conditions.named(campaign, each.rulebook, each.given)
        if each.given
        else sheet_values.moved(campaign.rulebooks[each.rulebook].stat[each.key], each.asked).removeprefix(": ")
        for each in _suffered(line, subject)
        if line.blow and (each.given or each.key not in ("", damage))
    }


def take_back(campaign: Campaign, line_id: str) -> list[str]:
    """With what it cost. Gives what could not be put right."""
    line = _correctable(campaign, line_id)

    def amend(amendment: Amendment) -> str:
        amendment.replace([])
        for each in (line, *(journal.folded_under(campaign, line) if line.blow else ())):
            campaign.put(each, undone=True)
        amendment.retell()
        return f"Taken back: {line.text}"

    return _recorded(campaign, line, "taking back an event", amend)


def correct(
    campaign: Campaign,
    line_id: str,
    subject: str,
    *,
    amount: int | None = None,
    target: str = "",
    wound: str = "",
    without: Collection[str] = (),
) -> list[str]:
    """Change what happened to `subject`: its amount or wound, which of its marks stay, or to whom it happened.

    Gives what could not be put right.
    """
    line, to = _correctable(campaign, line_id), campaign.need(Character, target or subject)
    _check_target(line, subject, to)
    wrong = _suffered(line, subject)
    right = [each for each in wrong if (each.given or each.key) not in without]
    if amount is not None and amount != amount_of(campaign, line, subject):
        right = _with_amount(campaign, line, right, subject, amount)
    if wound:
        right = _with_wound(campaign, line, right, subject, wound)
    if (right, to.id) == (wrong, subject):
        raise Refusal("That is what the line says already. Change the amount or the target.")
    if to.id != subject:
        right = [structs.replace(each, id=to.id, lost=()) for each in right if each.key or each.given]

    def amend(amendment: Amendment) -> str:
        fallen = amendment.replace([*_kept(campaign, line, subject, to, right), *right])
        if line.blow:
            mended = _reworded_blow(campaign, line, line.blow, subject, to, fallen, lands=bool(amount or wound))
            amendment.left += _not_played_again(campaign, line, subject, campaign.need(Character, to.id), fallen)
        else:
            mended = _reworded(campaign, line, to, fallen[0])
        campaign.put(mended, corrected=True)
        return f"Corrected “{line.text}” to “{amendment.retell().text}”"

    return _recorded(campaign, line, "correcting an event", amend)


def check_still_played(campaign: Campaign, line: Line) -> None:
    if not blows.is_played(campaign, line):
        raise Refusal("That cannot be corrected: its game, or a stat that it changed, has been removed.")


def _correctable(campaign: Campaign, line_id: str) -> Line:
    if not can_correct(line := campaign.need(Line, line_id)):
        raise Refusal("Only an attack, a change to a number or a condition can be corrected, unless it is undone.")
    check_still_played(campaign, line)
    return line


def _check_target(line: Line, subject: str, to: Character) -> None:
    if subject not in subjects(line):
        raise Refusal("That event did not happen to that character.")
    if to.id != subject and to.id in subjects(line):
        raise Refusal(f"{to.name} is one of its targets already.")
    if to.kind == "template":
        raise Refusal(f"{to.name} is only kept for reuse.")
    if not (line.blow or line.impacts[0].key or line.impacts[0].given):
        raise Refusal("The end of a condition can only be taken back.")


def _with_amount(campaign: Campaign, line: Line, impacts: Sequence[Impact], subject: str, amount: int) -> list[Impact]:
    if not (key := _amount_key(campaign, line)):
        raise Refusal("That event has no amount.")
    if not 0 <= amount <= sheet_values.LARGEST_NUMBER:
        raise Refusal(f"The amount must be from 0 to {sheet_values.LARGEST_NUMBER:,}.")
    if line.blow:
        dealt = [Impact(subject, line.blow.rulebook, key, -amount)] * bool(amount)
        return [*dealt, *(each for each in impacts if each.key != key)]
    if not amount:
        raise Refusal("For no change at all, take the event back.")
    return [structs.replace(impacts[0], asked=amount if impacts[0].asked > 0 else -amount)]


def _with_wound(campaign: Campaign, line: Line, impacts: Sequence[Impact], subject: str, wound: str) -> list[Impact]:
    wounds = wounds_for(campaign, line)
    if line.blow is None or wound not in wounds:
        raise Refusal(f"That event cannot leave anyone “{wound}”.")
    any_part = {part for each in wounds.values() for part in each}
    others = [each for each in impacts if each.key or (each.given or each.lost[0].condition) not in any_part]
    had = {each.given: each for each in impacts}
    return [*(had.get(part) or Impact(subject, line.blow.rulebook, given=part) for part in wounds[wound]), *others]


def _kept(campaign: Campaign, line: Line, subject: str, to: Character, right: Sequence[Impact]) -> list[Impact]:
    """What it did to others stays. So do the subject's costs and what followed for them, while the blow is theirs."""
    key, wrong = _amount_key(campaign, line), _suffered(line, subject)
    others = [each for each in line.impacts if each not in wrong]
    if to.id != subject:
        paid_by = line.blow.by.id if line.blow else ""
        return [each for each in others if each.id != subject or (each.cost and each.id == paid_by)]
    eased = sum(each.asked for each in right if each.key == key) - sum(e.applied for e in wrong if e.key == key)
    recovers = line.blow and key and eased > 0 and sheet_of(campaign, to, line.blow.rulebook).number(key) + eased > 0
    return [each for each in others if not (recovers and each.follows and each.id == subject)]


def _not_played_again(
    campaign: Campaign, line: Line, subject: str, to: Character, impacts: Sequence[Impact]
) -> Iterator[str]:
    """What the attack's own steps might have made of it."""
    key, out = _amount_key(campaign, line), casualties.out(campaign, to)
    if to.id != subject:
        yield f"Nothing was rolled again for {to.name}’s defenses or armor."
    elif out and line.blow and subject in line.blow.felled:
        yield f"{to.name} {casualties.WORDS[out]} all the same."
    for each in impacts:
        if key and (each.id, each.key) == (to.id, key) and each.asked < each.applied and not out:
            label = campaign.rulebooks[each.rulebook].stat[key].label
            yield f"{to.name} had too little {label}: rule on the other {each.applied - each.asked} yourself."


def _reworded_blow(
    campaign: Campaign, line: Line, blow: Blow, subject: str, to: Character, impacts: Sequence[Impact], *, lands: bool
) -> Line:
    for each in journal.folded_under(campaign, line):
        if any(impact.id == subject and impact not in impacts for impact in each.impacts):
            campaign.put(each, undone=True)
    blow = structs.replace(
        blow,
        targets=tuple(to.who if who.id == subject else who for who in blow.targets),
        known=blows.as_known(campaign, [to.who]) | blow.known,
        missed=blow.missed and not lands,
        remark="" if blow.missed and lands else blow.remark,
        felled={id_: out for id_, out in blow.felled.items() if id_ != subject or to.id == subject},
        seen_felled={id_: out for id_, out in blow.seen_felled.items() if id_ != subject or to.id == subject},
    )
    public = line.public
    if to.id != subject:
        present = [one for who in (blow.by, *blow.targets) if (one := campaign.get(Character, who.id))]
        seen = [each for each in present if known.in_sight(campaign, each)]
        shown = blows.is_seen(campaign, blow) if blow.area else seen == present or any(e.kind == "hero" for e in seen)
        public = public and shown
    return blows.worded(campaign, structs.replace(line, public=public), blow, impacts)


def _reworded(campaign: Campaign, line: Line, to: Character, impact: Impact) -> Line:
    """A line about one number or one condition. It is never made less secret than it would be if it were new."""
    if impact.gained:
        text = f" is {conditions.definition(campaign, impact.gained).name}"
        working, open_ = "", not impact.gained.secret
    else:
        text = sheet_values.moved(campaign.rulebooks[impact.rulebook].stat[impact.key], impact.applied)
        working, open_ = f"{number(impact.before)} → {number(impact.before + impact.applied)}", to.kind == "hero"
    stays = to.id == line.impacts[0].id
    by_hand = not (line.source or impact.follows)
    public = line.public if stays else (line.public or by_hand) and open_ and known.in_sight(campaign, to)
    told = "" if known.name(to) == to.name else known.name(to) + text
    gist = line.gist
    if gist and not stays:
        gist = structs.replace(gist, who=known.who(to)) if gist.who and public and to.kind == "hero" else ROUTINE
    return structs.replace(
        line, text=to.name + text, told=told, public=public, working=working, impacts=(impact,), gist=gist
    )


def _recorded(campaign: Campaign, line: Line, label: str, amend: Callable[[Amendment], str]) -> list[str]:
    """The players are told only who is out of the fight, or back in it, because of it."""
    before = {each.id: casualties.seems_out(campaign, each) for each in combatants(campaign)}
    with campaign.change(label), journal.part_of(campaign.new_id()):
        with journal.in_secret(True):
            text = amend(amendment := Amendment(campaign, line))
        changed = tuple(
            each
            for each in casualties.as_seen(campaign, combatants(campaign))
            if each.out != before.get(each.who.id) or (each.out and amendment.last_told.get(each.who.id) == "")
        )
        told, gist = casualties.in_words(changed), Gist("correction", fighters=changed)
        note = journal.write(
            campaign, text, "note", public=bool(told), told=told, aside=" ".join(amendment.left), gist=gist
        )
        campaign.put(note, sums_up=True)
    return amendment.left
