"""Playing an open procedure: answering, going back, overruling and closing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import structs

from storyteller_screen.model import settings
from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Blow, Gist, Played, Run
from storyteller_screen.model.encounter import blows
from storyteller_screen.model.journal import journal, rolling
from storyteller_screen.model.runs import last_answer, setups
from storyteller_screen.model.runs.effects import apply_effects
from storyteller_screen.model.runs.told_run import ToldRun
from storyteller_screen.model.runs.view import RunView, view_if_playable
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.rules.drafts import Draft, as_draft, plain
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.families import AreaEffect
from storyteller_screen.rules.fields import Setup
from storyteller_screen.rules.play import Finished, run_step, throws_from, value_from
from storyteller_screen.rules.procedure import State
from storyteller_screen.rules.prompts import Adjustments, Answer, AskGo, AskRoll, AskText, Offer, Prompt
from storyteller_screen.rules.rolls import Throw
from storyteller_screen.rules.setups.places import every_field
from storyteller_screen.rules.setups.roles import roles

_MOST_UNASKED_STEPS = 2000
_MOST_ROLLED_AT_ONCE = 500


def view_of(campaign: Campaign, run_id: str) -> RunView:
    """The view holds its run, so that no other can get its id while the reading is kept."""
    run = campaign.need(Run, run_id)
    return campaign.reading(("view", id(run)), lambda: RunView(campaign, run))


def _told(campaign: Campaign, now: RunView) -> ToldRun:
    return campaign.reading(("told run", now), lambda: ToldRun(campaign, now))


def answer(campaign: Campaign, run_id: str, typed: str | Sequence[str] = "") -> None:
    """Answer with real dice, an option, a number or words. Nothing typed rolls, or takes the default.

    A group's dice may be given as a line for each roll.
    """
    now = view_of(campaign, run_id)
    prompt = now.prompt
    if prompt is None:
        raise Refusal(now.blocked or "This procedure is over.")
    if isinstance(prompt, AskRoll):
        _throw(campaign, now, prompt, throws_from(now.run.adjustments.applied(prompt.rolls), typed, campaign.rng))
    else:
        given = Answer(prompt.key, value_from(prompt, "".join(typed)), part=prompt.part)
        _give(campaign, now, [given], f"a step of {now.title}")


def _throw(campaign: Campaign, now: RunView, prompt: AskRoll, throws: Sequence[Throw]) -> None:
    titles = {roll.title for roll in prompt.rolls}
    label = f"{prompt.rolls[0].title} roll" if len(titles) == 1 else f"{len(prompt.rolls)} rolls in {now.title}"
    _give(campaign, now, prompt.answers(_told(campaign, now).with_told(prompt, throws)), label)


def take_offer(campaign: Campaign, run_id: str, offer: Offer) -> None:
    now = view_of(campaign, run_id)
    if now.prompt is None or offer not in now.prompt.offers:
        raise Refusal("That is no longer on offer.")
    _give(campaign, now, [offer.answer], f"“{offer.option.label}”")


def roll_the_rest(campaign: Campaign, run_id: str, typed: str | Sequence[str] = "") -> None:
    """Answer this roll, then roll on until there is an outcome or something to decide. It is all one undo step."""
    with campaign.change(f"rolling the rest of {view_of(campaign, run_id).title}"):
        answer(campaign, run_id, typed)
        for _ in range(_MOST_ROLLED_AT_ONCE):
            now = view_of(campaign, run_id)
            if now.state.outcome or not _needs_no_decision(now.prompt):
                break
            answer(campaign, run_id)
        campaign.put(campaign.need(Run, run_id), last_thrown=0)


def _needs_no_decision(prompt: Prompt | None) -> bool:
    return isinstance(prompt, AskRoll | AskGo) or (isinstance(prompt, AskText) and not prompt.required)


def last_throws(run: Run) -> list[Throw]:
    """Those of the last answer, which `correct` can change one at a time."""
    throws = [thrown for each in run.every_answer for thrown in each.throws]
    return throws[len(throws) - run.last_thrown :]


def correct(campaign: Campaign, run_id: str, line: int, typed: str) -> None:
    """Give the last answer again with other dice on one line. The other lines stay as they fell."""
    throws = [structs.replace(each, told=None) for each in last_throws(campaign.need(Run, run_id))]
    if line >= len(throws):
        raise Refusal("The last answer has no such roll to correct.")
    (throws[line],) = throws_from([throws[line].roll], typed, campaign.rng)
    with campaign.change("correcting a roll"):
        last_answer.rewind(campaign, run_id)
        now = view_of(campaign, run_id)
        if not isinstance(now.prompt, AskRoll) or len(now.prompt.rolls) != len(throws):
            raise Refusal("The sheets have changed since that roll. Go back, and make it again.")
        _throw(campaign, now, now.prompt, throws)
        campaign.put(campaign.need(Run, run_id), corrected=True)


@contextmanager
def _playing(campaign: Campaign, now: RunView, label: str) -> Iterator[Run]:
    """One change that Back can take back."""
    told = _told(campaign, now)
    with (
        campaign.change(label),
        journal.written_by(
            now.title,
            now.procedure.title,
            secret=not told.witnessed,
            event=now.run.id * blows.is_blow(campaign, now.procedure),
            run=now.run.id,
            minor=now.procedure.situation in ("Checks", "Combat") and not (now.procedure.long or now.procedure.recap),
        ),
    ):
        settings.play(campaign, now.procedure.rulebook)  # so that the pools it changes are the ones in sight
        yield campaign.put(
            now.run, **_setups(campaign, now, told), last_thrown=0, last_change=campaign.change_id, corrected=False
        )


def _setups(campaign: Campaign, now: RunView, told: ToldRun) -> dict[str, Any]:
    def stored(setup: Setup) -> Draft:
        # The reading holds the setup too, so that no other can get its id.
        return campaign.reading(("stored", id(setup)), lambda: (setup, as_draft(setup)))[1]

    return {"setup": stored(now.setup), "told_setup": None if told.setup == now.setup else stored(told.setup)}


def _give(campaign: Campaign, now: RunView, given: Sequence[Answer], label: str) -> None:
    throws, keys = [thrown for each in given for thrown in each.throws], {(each.part, each.key) for each in given}
    with _playing(campaign, now, label) as run:
        for thrown in throws:
            rolling.write_throw(campaign, now.procedure.rulebook, thrown)
        answers = (*(earlier for earlier in run.answers if (earlier.part, earlier.key) not in keys), *given)
        adjustments = Adjustments(run.adjustments.off) if throws else run.adjustments
        campaign.put(run, answers=answers, adjustments=adjustments, last_thrown=len(throws))
        _play_on(campaign, run.id)


def _play_on(campaign: Campaign, run_id: str) -> None:
    """Finish the step if it has all its answers, and every following step that asks for none."""
    for _ in range(_MOST_UNASKED_STEPS):
        now = view_of(campaign, run_id)
        if now.over:
            return
        try:
            result = run_step(now.procedure, now.setup, now.state, now.run.answers, now.house)
        except Refusal:
            if now.run.answers:
                raise
            return  # the answer stands; it is the next step that is blocked
        if not isinstance(result, Finished):
            return
        effects = _told(campaign, now).retold(result.effects)
        _reach(campaign, now, result.state)
        apply_effects(campaign, now.procedure.rulebook, effects, timed=now.run.timed)
        if result.state.outcome and not now.state.outcome and not now.procedure.narrates:
            _write_outcome(campaign, now, result.state.outcome)
        if now.procedure.is_over(result.state) and blows.is_blow(campaign, now.procedure):
            _sum_up(campaign, now, result.state)
    raise RuntimeError(f"{now.procedure.id} never asks and never ends")


def _blow(campaign: Campaign, now: RunView, state: State) -> Blow:
    doer, aimed_at = (role.people_in(now.setup) for role in roles(now.procedure.setup)[:2])
    area = (now.setup.name or now.procedure.title) if isinstance(now.setup, AreaEffect) else ""
    return blows.struck(campaign, now.procedure.rulebook, doer[0], aimed_at, state, area)


def _sum_up(campaign: Campaign, now: RunView, state: State) -> None:
    blow = _blow(campaign, now, state)
    # Whoever is caught unseen in an area makes it no less plain to see.
    plain_to_see = blows.is_seen(campaign, blow) if blow.area else _told(campaign, now).witnessed
    label = now.procedure.outcome(now.setup, state.outcome).label
    blows.sum_up(campaign, now.run.id, blow, label, public=plain_to_see and not now.run.secret)


def _reach(campaign: Campaign, now: RunView, state: State) -> None:
    run = campaign.need(Run, now.run.id)
    played = (*run.played, Played(plain(state), run.answers))
    campaign.put(run, **_setups(campaign, now, _told(campaign, now)), played=played, answers=())


def _write_outcome(campaign: Campaign, now: RunView, outcome: str, aside: str = "") -> None:
    gist = Gist("said", now.procedure.in_recap(now.setup, outcome))
    journal.write(
        campaign, now.procedure.headline(now.setup, outcome), public=now.procedure.public, aside=aside, gist=gist
    )


def overrule(campaign: Campaign, run_id: str, outcome: str) -> None:
    """Declare the outcome, and let its consequences follow."""
    now = view_of(campaign, run_id)
    if now.over or now.state.outcome:
        raise Refusal("This run already has its outcome. Go back first to rule another.")
    with _playing(campaign, now, f"ruling on {now.title}"):
        _reach(campaign, now, structs.replace(now.state, outcome=outcome))
        _write_outcome(campaign, now, outcome, aside="ruled by the Storyteller")
        _play_on(campaign, run_id)


def adjust(campaign: Campaign, run_id: str, adjustments: Adjustments) -> None:
    _set(campaign, run_id, "a modifier", adjustments=adjustments)


def set_aside(campaign: Campaign, run_id: str, aside: bool) -> None:
    _set(campaign, run_id, "setting a procedure aside" if aside else "resuming a procedure", aside=aside)


def show(campaign: Campaign, run_id: str, shown: bool) -> None:
    _set(campaign, run_id, "showing a board" if shown else "hiding a board", shown=shown)


def set_public_title(campaign: Campaign, run_id: str, title: str) -> None:
    _set(campaign, run_id, "a board’s public title", public_title=title.strip())


def toggle_shown(campaign: Campaign, run_id: str) -> None:
    now = view_of(campaign, run_id)
    if not (now.run.shown or _told(campaign, now).witnessed):
        raise Refusal("Players cannot see this run: it is secret, or nobody in it is in their sight.")
    show(campaign, run_id, not now.run.shown)


def _set(campaign: Campaign, run_id: str, label: str, **fields: Any) -> None:
    with campaign.change(label):
        campaign.put(campaign.need(Run, run_id), **fields)


def close(campaign: Campaign, run_id: str) -> None:
    """What it has done stands. If it was under way, the journal says that it was cut short."""
    run = campaign.need(Run, run_id)
    now = view_if_playable(campaign, run)
    title = now.title if now else run.title or run.procedure
    with campaign.change(f"closing {title}"):
        if now and run.begun and not now.over:
            with on_fault(partial(journal.write, campaign, kind="note")), _playing(campaign, now, "ending a run"):
                apply_effects(campaign, now.procedure.rulebook, _told(campaign, now).parting())
        if now and run.begun and run.quick and not now.over:
            blows.cut_short(campaign, run.id, _blow(campaign, now, now.state))
        elif run.begun and not (now and now.over):
            journal.write(campaign, f"{title} was ended early by the Storyteller", "note")
        campaign.remove(run)


def again(campaign: Campaign, run_id: str) -> Run:
    """Close a run and open a fresh one with the same setup or, if it is now another's turn to do this, for them."""
    now = view_of(campaign, run_id)
    run, acting, parts = now.run, campaign.encounter.turn, roles(now.procedure.setup)
    doers = [who.id for role in parts if role.pick == "acting" for who in role.people_in(now.setup)]
    draft = run.draft
    if acting and len(doers) == 1 and doers != [acting]:
        personal = {name for role in parts for name in role.names}
        personal |= {each.name for each in every_field(now.setup, draft) if each.person and not each.slot.field.shared}
        draft = {name: value for name, value in draft.items() if name not in personal}
    with campaign.change(f"{now.title} again"):
        close(campaign, run_id)
        fresh = setups.start(campaign, run.procedure, draft, run.title, timed=run.timed)
        return campaign.put(fresh, shown=run.shown, public_title=run.public_title)
