"""Making a game of the editor's forms, and saying of each box what is wrong with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from storyteller_screen.dice import DiceError
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.own_games.compiling import with_game
from storyteller_screen.rules.own_games.forms.boxes import boxes_of
from storyteller_screen.rules.own_games.forms.form import FOE_STAT, Form
from storyteller_screen.rules.own_games.forms.names import (
    IN_A_PROCEDURE,
    kinds_of_roll,
    meanings,
    name_trouble,
    slug,
    unused,
)
from storyteller_screen.rules.own_games.forms.typed import Typed, chosen_among, named_values, plain_dice
from storyteller_screen.rules.own_games.formulas import RESERVED
from storyteller_screen.rules.own_games.game import (
    OPPONENT,
    Game,
    GameCondition,
    GameField,
    GameFight,
    GameFoe,
    GamePage,
    GameProcedure,
    GameResult,
    GameStat,
    GameTrack,
    NumberField,
    in_words,
)
from storyteller_screen.rules.own_games.mistakes import Mistake, quoted
from storyteller_screen.rules.own_games.setups import TAKEN
from storyteller_screen.rules.own_games.stats import cap_of
from storyteller_screen.rules.procedure import NEVER_ENDS, STUCK
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import read_number

T = TypeVar("T")
Blank = TypeVar("Blank")
_LASTING = ("condition", "procedure")  # characters and saved setups hold their ids, so those outlast a new name
_NEEDED = {
    "roll": ("dice", "It needs dice, such as 2d6."),
    "question": ("asks", "It needs the words to ask."),
    "track": ("size", "It needs a size."),
}
_READERS: dict[str, Callable[[str], int | str]] = {"dice": plain_dice, "text": str}  # by kind of stat
_BOX_FOR = {"max": "formula", "change": "effects", "fill": "effects", "roll": "dice", "field": "default"}


class Reading:
    """`game` is fit to play only if there are no `troubles`, which are by form and box. The box "" is the whole form.

    `played` is the game as the campaign has it, and `others` are the campaign's rulebooks without it.
    """

    def __init__(self, forms: Form, played: Game, others: Mapping[str, Rulebook]) -> None:
        self.forms, self.others, self.base = forms, others, others.get(played.extends)
        self.troubles: dict[tuple[str, str], str] = {}
        self.ids: dict[str, str] = {}  # by form
        self._give_ids()
        for form in forms.walk():
            if form.kind != "fight" and (form is forms or not form.is_blank):
                self._note(form, "name", name_trouble(forms, form, self.base))
        self._typed = self._typed_in(forms)
        self._pools = [self.ids[each.key] for each in forms.all("stat") if each["kind"] == "pool"]
        self._pools += [each.key for each in (self.base.stats if self.base else ()) if each.kind == "pool"]
        self.game = replace(
            played,
            title=forms.name,
            stats=tuple(map(self._stat, forms.filled("stat"))),
            conditions=tuple(map(self._condition, forms.filled("condition"))),
            pages=tuple(
                GamePage(title=each.name, text=each.values.get("text", ""), on_screen=not each["off_screen"])
                for each in forms.filled("page")
            ),
            procedures=tuple(map(self._procedure, forms.filled("procedure"))),
            foes=tuple(map(self._foe, forms.filled("foe"))),
            fight=self._fight(forms.all("fight")[0]),
        )
        if not self.troubles:
            try:
                self._compiled = with_game(others, self.game)  # held, so that playing it need not compile it again
            except Mistake as mistake:
                self._place(mistake)

    def has_trouble(self, part: Form) -> bool:
        keys = {each.key for each in part.walk()}
        return any(key in keys for key, _ in self.troubles)

    def with_only(self, procedure: Form) -> Game:
        """Enough of the game to try one procedure, whatever else is half made."""
        sound = {(e.kind, self.ids[e.key]) for e in self.forms.filled("stat", "condition") if not self.has_trouble(e)}
        stats = tuple(each for each in self.game.stats if ("stat", each.id) in sound)
        conditions = tuple(
            each if ("condition", each.id) in sound and stats == self.game.stats else GameCondition(id=each.id)
            for each in self.game.conditions
        )
        only = tuple(
            replace(each, results=tuple(replace(result, start="") for result in each.results))
            for each in self.game.procedures
            if each.id == self.ids[procedure.key]
        )
        return replace(
            self.game, stats=stats, conditions=conditions, procedures=only, pages=(), foes=(), fight=GameFight()
        )

    def _give_ids(self) -> None:
        forms, base = self.forms, self.base
        taken = [*RESERVED, *TAKEN, "attacks", *(each.key for each in (base.stats if base else ()))]
        stats = self._name_apart(forms.all("stat"), "_", taken)
        self._name_apart(forms.all("condition"), "-", [each.id for each in (base.conditions if base else ())])
        self._name_apart(forms.all("procedure"), "-", ["area-effect"])
        for procedure in forms.all("procedure"):
            self._name_apart(procedure.all(*IN_A_PROCEDURE), "_", stats)
            self._name_apart(procedure.all("result"), "-", [NEVER_ENDS.id, STUCK.id])

    def _name_apart(self, forms: Sequence[Form], joiner: str, had: Iterable[str]) -> list[str]:
        """Gives each an id, and returns all that are then taken."""
        taken = list(had)

        def keeps(form: Form) -> bool:
            return bool(form.id) and (form.kind in _LASTING or form.id_for == form.called)

        for form in sorted(forms, key=lambda each: not keeps(each)):
            wanted = form.id if keeps(form) else slug(form.called, joiner, form.kind)
            if form.kind == "procedure" and wanted.startswith(("page-", "condition-")):
                wanted = f"the-{wanted}"
            self.ids[form.key] = id_ = unused(wanted, taken, joiner)
            taken += [id_, *[cap_of(id_)] * (form["kind"] == "pool")]
        return taken

    def _typed_in(self, part: Form) -> Typed:
        names = meanings(self.forms, part, self.base, lambda each: self.ids[each.key])
        return Typed(names, has_opponent=part.kind == "procedure")

    def _note(self, form: Form, box: str, trouble: str) -> None:
        if trouble:
            self.troubles.setdefault((form.key, box), trouble)

    def _read(self, form: Form, box: str, read: Callable[[str], T], blank: Blank) -> T | Blank:
        try:
            return read(form[box]) if form[box] else blank
        except (Refusal, DiceError) as refusal:
            self._note(form, box, str(refusal))
            return blank

    def _named(self, form: Form) -> dict[str, Any]:
        id_ = self.ids[form.key]
        return {"id": id_, "label": "" if in_words(id_) == form.name else form.name}

    def _stat(self, form: Form) -> GameStat:
        kind: Any = form["kind"] or "number"
        formula = self._read(form, "formula", self._typed.formula, None)
        if kind == "pool" and not form["formula"]:
            self._note(form, "formula", "A pool needs a maximum: a number or a formula.")
        if kind in ("dice", "text") and form["formula"]:
            self._note(form, "formula", "Only a number or a pool has a formula. Put its usual value under “Starts at”.")
        return GameStat(
            **self._named(form),
            kind=kind,
            default=self._read(form, "default", _READERS.get(kind, read_number), None),
            formula=None if kind == "pool" else formula,
            max=formula if kind == "pool" else None,
            min=self._read(form, "min", read_number, None),
            group=form["group"],
        )

    def _condition(self, form: Form) -> GameCondition:
        numbers: dict[str, Any] = {
            box: self._read(form, box, read_number, 0) for box in ("bonus", "dice", "advantage", "rounds")
        }
        return GameCondition(
            **self._named(form),
            **numbers,
            summary=form["summary"],
            text=form.values.get("text", ""),
            changes=self._read(form, "changes", self._typed.changes, {}),
            applies_to=self._read(
                form, "applies_to", partial(chosen_among, kinds_of_roll(self.base), "kind of roll"), ()
            ),
            no_actions=bool(form["no_actions"]),
        )

    def _procedure(self, form: Form) -> GameProcedure:
        typed, ids, results = self._typed_in(form), self.ids, form.filled("result")
        for kind, (box, lack) in _NEEDED.items():
            for each in form.filled(kind):
                self._note(each, box, "" if each[box] else lack)
        for each in results[:-1]:
            self._note(each, "when", "" if each["when"] else "Say when it happens. Only the last result goes without.")
        tracks = tuple(
            GameTrack(**self._named(each), size=self._read(each, "size", typed.formula, 1), tone=_chosen(each, "tone"))
            for each in form.filled("track")
        )
        fields = {ids[each.key]: self._field(each, typed) for each in form.filled("field")}
        named = map(self._named, form.filled("field", "roll", "question"))
        written = GameProcedure(
            id=ids[form.key],
            title="" if in_words(ids[form.key]) == form.name else form.name,
            summary=form["summary"],
            situation=_chosen(form, "situation") or "Checks",
            fields=fields,
            labels={
                e["id"]: e["label"] for e in named if e["label"] and not isinstance(fields.get(e["id"]), NumberField)
            },
            rolls={ids[each.key]: self._read(each, "dice", typed.roll, "0") for each in form.filled("roll")},
            questions={ids[each.key]: each["asks"] for each in form.filled("question")},
            cost=self._read(form, "cost", lambda text: typed.costs(text, self._pools), {}),
            opposed=tuple(ids[each.key] for each in form.filled("roll") if each["opposed"]),
            roll_under=bool(form["roll_under"]),
            difficulty=ids.get(form["difficulty"], ""),
            minutes=self._read(form, "minutes", read_number, 0),
            results=tuple(self._result(each, typed, [track.id for track in tracks]) for each in results),
            tracks=tracks,
        )
        if not results:
            self._note(form, "", "It needs at least one result.")
        elif results[-1]["when"]:
            self._note(results[-1], "when", "Add a last result with no “When”, for what happens otherwise.")
        return written

    def _field(self, form: Form, typed: Typed) -> GameField:
        field = self._read(form, "default", typed.field, NumberField())
        named, label = self._read(form, "named", named_values, None) or {}, self._named(form)["label"]
        if not isinstance(field, NumberField):
            self._note(form, "named", "Only a number has named values." * bool(named))
            return field
        return replace(field, label=label, named=named) if label or named else field.default

    def _result(self, form: Form, typed: Typed, tracks: Sequence[str]) -> GameResult:
        targets = [*tracks, *self._pools, *(OPPONENT + each for each in self._pools)]
        effects = self._read(form, "effects", lambda text: typed.effects(text, targets), None)
        amounts, named = effects or ({}, {})
        return GameResult(
            **self._named(form),
            when=self._read(form, "when", typed.formula, None),
            text=form["text"],
            tone=_chosen(form, "tone"),
            change={name: by for name, by in amounts.items() if name not in tracks},
            fill={name: by for name, by in amounts.items() if name in tracks},
            gain=tuple(named.get("gain", ())),
            lose=tuple(named.get("lose", ())),
            start="".join(named.get("start", ())),
        )

    def _foe(self, form: Form) -> GameFoe:
        kinds = {each.key: (each.key, str(each.kind)) for each in (self.base.stats if self.base else ())}
        for stat in self.forms.filled("stat"):
            kinds[stat.key] = self.ids[stat.key], stat["kind"]
            if stat["kind"] == "pool":
                kinds[cap_of(stat.key)] = cap_of(self.ids[stat.key]), ""
        stats = {
            id_: self._read(form, FOE_STAT + key, _READERS.get(kind, read_number), 0)
            for key, (id_, kind) in kinds.items()
            if form[FOE_STAT + key]
        }
        return GameFoe(name=form.name, stats=stats, notes=form.values.get("notes", ""))

    def _fight(self, form: Form) -> GameFight:
        return GameFight(
            attack=self.ids.get(form["attack"], ""),
            damage=self.ids.get(form["damage"], ""),
            initiative=self._read(form, "initiative", self._typed.roll, ""),
            defenses=self._read(form, "defenses", self._typed.stats, ()),
            save=self.ids.get(form["save"], ""),
            down=self._read(form, "down", self._typed.formula, None),
            dead=self._read(form, "dead", self._typed.formula, None),
            round_seconds=self._read(form, "round_seconds", read_number, GameFight().round_seconds),
        )

    def _place(self, mistake: Mistake) -> None:
        """At the innermost form that it names, and in the editor's words."""

        def place_of(form: Form) -> str:
            return "fight" if form.kind == "fight" else f"{form.kind} {quoted(self.ids.get(form.key, form.name))}"

        form, box, cause = self.forms, "", mistake.cause
        for step in mistake.place:
            inner = next((each for each in form.parts if place_of(each) == step), None)
            form, box = (inner, inner.kind) if inner else (form, step)
        part = form if form.kind == "procedure" else self.forms.holder_of(form.key)
        if form.kind in ("game", "procedure"):  # such as a circle, which is told at the first thing in it
            named = (each for each in form.filled("stat", "roll") if quoted(self.ids[each.key]) in cause)
            form = next(named, form)
            box = box if form.kind in ("game", "procedure") else {"stat": "formula", "roll": "dice"}[form.kind]
        for name, id_ in meanings(self.forms, part, self.base, lambda each: self.ids[each.key]).items():
            cause = cause.replace(quoted(id_), quoted(name))
        labels = {each.key: each.label for each in boxes_of(form.kind)}
        box = next((key for key in labels if f"`{key}`" in cause), _BOX_FOR.get(box, box))
        for key, label in labels.items():
            cause = cause.replace(f"`{key}`", quoted(label))
        self._note(form, box if box in labels else "", cause)


def _chosen(form: Form, box: str) -> Any:
    """One of the box's own options."""
    return form[box]
