"""Editing a game through forms. What is typed is always kept, and the campaign plays the last sound version."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from storyteller_screen.model.campaign import Campaign
from storyteller_screen.model.campaign.records import Character, GameDraft, OwnGame, Run, SavedSetup
from storyteller_screen.model.campaign.rulebooks import Rulebooks
from storyteller_screen.model.games import own_games
from storyteller_screen.model.games.pool_fitting import Cuts, pools_fitted
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.features.moves import ATTACKS
from storyteller_screen.rules.own_games.fights import attack_of
from storyteller_screen.rules.own_games.forms.form import Form
from storyteller_screen.rules.own_games.forms.from_game import forms_of
from storyteller_screen.rules.own_games.forms.names import slug, unused, with_names_followed
from storyteller_screen.rules.own_games.forms.to_game import Reading
from storyteller_screen.rules.own_games.game import FORMAT, Game, GameFoe
from storyteller_screen.rules.own_games.renaming import keys_renamed, with_stats_renamed
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import name_key


def begin(campaign: Campaign, title: str, starter: Game | None = None, extends: str = "") -> Game:
    """Adds a game under this name: an empty one, a copy of a starter, or an extension."""
    if not (title := " ".join(title.split())):
        raise Refusal("A game needs a name.")
    taken = [*campaign.rulebooks, *(own.game.id for own in campaign.all(OwnGame))]
    id_ = unused(slug(title, "-", "game"), taken, "-")
    game = replace(starter or Game(format=FORMAT, id=""), id=id_, title=title, extends=extends)
    own_games.add(campaign, game)
    return game


def _digest(game: Game) -> str:
    return sha256(msgspec.json.encode(game)).hexdigest()


def _rekeyed(values: Mapping[str, Any], new: Mapping[str, str]) -> dict[str, Any]:
    return {
        new.get(key, key): [_rekeyed(row, new) for row in value] if key == "rollers" else value
        for key, value in values.items()
    }


class Editing:
    """One of the campaign's games, by the id of its record."""

    def __init__(self, campaign: Campaign, id_: str) -> None:
        self._campaign, self.id = campaign, id_
        others = [own.game for own in campaign.all(OwnGame) if own.id != id_]
        self._others = Rulebooks(campaign.built_in, others).by_id
        self._last: Reading | None = None
        self._cuts: Cuts = {}

    @property
    def played(self) -> Game:
        return self._campaign.need(OwnGame, self.id).game

    @property
    def base(self) -> Rulebook | None:
        return self._others.get(self.played.extends)

    @property
    def forms(self) -> Form:
        """As they were left, unless the game has since been replaced by an import."""
        draft = self._campaign.get(GameDraft, self.id)
        return draft.forms if draft and draft.beside == _digest(self.played) else forms_of(self.played, self.base)

    @property
    def is_half_made(self) -> bool:
        return bool(self.read(self.forms).troubles)

    def remove(self) -> None:
        with self._campaign.change(f"removing {self.played.name}"):
            if draft := self._campaign.get(GameDraft, self.id):
                self._campaign.remove(draft)
            own_games.remove(self._campaign, self.played.id)

    def read(self, forms: Form) -> Reading:
        if self._last is None or self._last.forms != forms:
            self._last = Reading(forms, self.played, self._others)
            if not self._last.troubles and len(self._campaign.all(OwnGame)) > 1:
                try:
                    own_games.as_it_would_be(self._campaign, self._last.game)
                except Refusal as refusal:
                    self._last.troubles[forms.key, ""] = str(refusal)
        return self._last

    def save(self, forms: Form, label: str, sitting: object = None) -> None:
        reading = self.read(with_names_followed(forms, self.base))
        with self._campaign.change(label, sitting):
            kept = reading.forms if reading.troubles else self._play(reading)
            self._campaign.put(GameDraft(id=self.id, forms=kept, beside=_digest(self.played)))
            reading.forms = kept  # marked with the ids that it gave them, they would read the same again

    def _play(self, reading: Reading) -> Form:
        """Gives the forms, each marked with what it now is in the game."""
        played, ids, renamed = self.played, reading.ids, dict[str, str]()
        for stat in reading.forms.filled("stat"):
            if stat.id and stat.id != ids[stat.key]:
                renamed |= keys_renamed(played, stat.id, ids[stat.key])
        before = {name_key(foe.name): foe for foe in with_stats_renamed(played, renamed).foes}
        foes = zip(reading.forms.filled("foe"), reading.game.foes, strict=True)
        edited = [(old, new) for form, new in foes if (old := before.get(name_key(form.id_for))) and old != new]
        kept = {name_key(each.name): each.id for each in self._campaign.all(Character) if each.kind == "template"}
        followers = [(kept[name_key(old.name)], old, new) for old, new in edited if name_key(old.name) in kept]
        for id_, _, new in followers:
            if name_key(new.name) not in kept:  # first, or the new name would be taken for a new foe
                self._campaign.put(self._campaign.need(Character, id_), name=new.name)
        for procedure in reading.forms.filled("procedure"):
            fields = {e.id: ids[e.key] for e in procedure.filled("field") if e.id and e.id != ids[e.key]}
            if fields:
                self._follow_fields(procedure.id, fields)
        if reading.game != played:
            own_games.revise(self._campaign, reading.game, renamed, cuts=self._cuts)
        for id_, old, new in followers:
            self._follow(self._campaign.need(Character, id_), old, new)
        return reading.forms.mapped(
            lambda each: replace(each, id="" if each.is_blank else ids.get(each.key, ""), id_for=each.name)
        )

    def _follow_fields(self, procedure: str, new: Mapping[str, str]) -> None:
        """Saved setups hold values by the ids of fields, and so do the attacks on a sheet."""
        campaign, game = self._campaign, self.played
        unbegun = (run for run in campaign.all(Run) if not run.begun)
        setups: list[SavedSetup | Run] = [*campaign.all(SavedSetup), *unbegun]
        for setup in setups:
            if setup.procedure == f"{game.id}.{procedure}":
                campaign.put(setup, draft=_rekeyed(setup.draft, new))
        if (attack := attack_of(game)) is None or attack.id != procedure:
            return
        for character in campaign.all(Character):
            sheet = character.sheets.get(game.id, {})
            if isinstance(attacks := sheet.get(ATTACKS), tuple):
                moved = tuple(replace(e, details=tuple(_rekeyed(dict(e.details), new).items())) for e in attacks)
                campaign.put(character, sheets=character.sheets | {game.id: sheet | {ATTACKS: moved}})

    def _follow(self, kept: Character, old: GameFoe, new: GameFoe) -> None:
        """The kept foe takes what was edited, and keeps whatever else was changed on its sheet."""
        book = self.played.rulebook
        sheet = {k: v for k, v in kept.sheets.get(book, {}).items() if k in new.stats or k not in old.stats}
        sheet |= {key: value for key, value in new.stats.items() if old.stats.get(key) != value}
        notes = kept.notes if old.notes == new.notes else new.notes
        with pools_fitted(self._campaign, book, cuts=self._cuts):
            self._campaign.put(kept, sheets=kept.sheets | {book: sheet}, notes=notes)
