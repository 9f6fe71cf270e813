"""The frozen records that a campaign is made of. Their JSON is the stored format: see docs/campaign-format.md."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from storyteller_screen.model.campaign.own_tables import OwnTable
from storyteller_screen.rules.conditions import Condition
from storyteller_screen.rules.effects import Deed
from storyteller_screen.rules.features.fighting import Out
from storyteller_screen.rules.own_games.forms.form import Form
from storyteller_screen.rules.own_games.game import Game
from storyteller_screen.rules.prompts import UNADJUSTED, Adjustments, Answer
from storyteller_screen.rules.rolls import Person, Throw
from storyteller_screen.rules.sheets import Value
from storyteller_screen.rules.time.calendar import COUNTED_DAYS, Calendar
from storyteller_screen.rules.time.game_time import HOUR

ONLY = ""  # the id of a record that a campaign has exactly one of
LARGEST_TRACK = 100
Ruled = Literal["", "up", "down", "fled", "dead"]
NoteKind = Literal["note", "person", "place"]
OwnDice = Literal["", "totals", "dice", "rolled"]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower, tag_field="record"):
    """Ids sort in order of creation."""

    id: str = ONLY


class Settings(Record, frozen=True, kw_only=True):
    name: str = "Campaign"
    rulebooks: tuple[str, ...] = ()  # those shown; none means all
    playing: str = ""  # the one whose pools, checks and initiative the table uses
    house: dict[str, dict[str, str]] = {}  # by rulebook, then by rule
    pinned: tuple[str, ...] = ()
    favourites: tuple[str, ...] = ()  # dice expressions
    shows_wounds: bool = False  # the players' window says how hurt each foe looks
    party_columns: dict[str, tuple[str, ...]] = {}  # by rulebook, for the party's card


class Ending(Struct, frozen=True, omit_defaults=True):
    """When a condition ends.

    In a fight, a duration belongs to the combatant `anchor`, and `turns` counts the starts of that combatant's turn
    that are still to come. `at` is the game time at which it ends if time passes some other way,
    counted from `began`.
    """

    kind: Literal["hand", "rounds", "turn-start", "turn-end", "time", "scene"] = "hand"
    anchor: str = ""
    turns: int = 0
    at: int | None = None
    began: int = 0


class Affliction(Struct, frozen=True, omit_defaults=True):
    """One game's condition on one character."""

    rulebook: str
    condition: str
    ending: Ending = Ending()
    source: str = ""
    secret: bool = False
    seems: tuple[str, ...] = ()  # what the players take a secret one for: the open ones that it replaced


class Counter(Struct, frozen=True, omit_defaults=True):
    """The Storyteller's own: arrows, torches, favors."""

    name: str
    value: int = 0
    maximum: int | None = None


class Character(Record, frozen=True, kw_only=True):
    """A template is a foe kept for reuse: it never acts, and copies of it do."""

    name: str
    kind: Literal["hero", "foe", "template"] = "hero"
    hidden: bool = False
    ruled: Ruled = ""  # out of the fight or in it by the Storyteller's word, whatever the rule says
    own_dice: OwnDice = ""  # they call totals, call their dice, or are rolled for; by default, as their kind does
    known_as: str = ""  # the players' name for them, if they have one of their own
    copy_of: str = ""  # the name that a numbered foe shares with its like
    seen_number: int = 0  # such a foe's place among its like, in the order that the players saw them
    sheets: dict[str, dict[str, Value]] = {}  # by rulebook; only what was typed or changed
    counters: tuple[Counter, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    notes: str = ""
    picture: str = ""  # its id

    @property
    def who(self) -> Person:
        return Person(self.name, self.id, self.kind != "hero")


class Combatant(Struct, frozen=True, omit_defaults=True):
    id: str  # of a character
    initiative: int | None = None
    acted: bool = False  # this round; so a change of order never gives or skips a turn
    out: Out = ""  # as the journal last told it
    seen_out: Out = ""  # and as it told the players
    missed: int = 0  # turns, since they were last put out
    shares: str = ""  # the same for neighbours who share a turn
    surprised: bool = False
    delaying: bool = False
    interrupted: bool = False  # their turn has begun, and goes on after that of someone who stepped in
    target: str = ""  # whom they last attacked, and with what
    move: str = ""
    attacked: int = 0  # the last round in which they did so on their own turn


class Encounter(Record, frozen=True, kw_only=True):
    combatants: tuple[Combatant, ...] = ()
    round: int = 0  # 0 until it starts
    turn: str = ""  # whose
    rounds_seen: int = 0  # those in which anyone was in the players' sight
    last_seen: int = 0  # the latest of them
    turn_seen: str = ""  # the last in this round that the players saw someone take
    prepared: tuple[str, ...] = ()  # the prepared encounter that it began as, then those that reinforced it


class Clock(Record, frozen=True, kw_only=True):
    seconds: int = 8 * HOUR  # since the midnight that began day 1
    together: int = 8 * HOUR  # when everyone was last at the same moment
    busy: dict[str, int] = {}  # by character: the end of what they have done by themselves since then


class StoredCalendar(Record, frozen=True, kw_only=True):
    calendar: Calendar = COUNTED_DAYS


class Scene(Record, frozen=True, kw_only=True):
    name: str = ""  # empty between scenes


class Session(Record, frozen=True, kw_only=True):
    number: int
    date: str  # the real one, as YYYY-MM-DD
    ended: bool = False


class EditedRecap(Record, frozen=True, kw_only=True):
    """The Storyteller's own words for the journal's lines from `first` to `last`."""

    first: str
    last: str
    text: str


class Timer(Record, frozen=True, kw_only=True):
    name: str
    due: int
    length: int
    repeats: bool = False
    dice: str = ""  # rolled in secret when it runs out
    dated: bool = False  # an event: it keeps its date when the clock is set
    public: bool = False


class Played(Struct, frozen=True, omit_defaults=True):
    """A finished step. Its state is saved, never replayed, so a later change of rules cannot alter it."""

    state: dict[str, Any]
    answers: tuple[Answer, ...] = ()


class Run(Record, frozen=True, kw_only=True):
    """An open procedure."""

    procedure: str
    title: str = ""
    draft: dict[str, Any] = {}
    setup: dict[str, Any] | None = None  # as it stood at the last answer
    told_setup: dict[str, Any] | None = None  # as the players then knew it, if that was different
    played: tuple[Played, ...] = ()
    answers: tuple[Answer, ...] = ()  # in the step under way
    adjustments: Adjustments = UNADJUSTED
    last_thrown: int = 0  # how many rolls the last answer was for
    last_change: int = 0  # the one that Back takes back
    corrected: bool = False  # that change only mended the answer before it, so Back takes back both
    timed: bool = True
    shown: bool = False  # to the players
    public_title: str = ""  # what they see over its board, in place of the procedure's title
    aside: bool = False
    secret: bool = False  # the players are told nothing of it
    quick: bool = False  # an attack that is played in the encounter, with no tab
    move: str = ""  # the name of what it is made with
    called_damage: str = ""  # a total that was given before the attack came to ask for it
    rolled_for: bool = False  # all its rolls are, this once
    begun_under: Game | None = None  # an own game as it was when this began, if it has been edited since
    outdated: bool = False  # it was begun under rules that have changed too much for it to go on

    @property
    def begun(self) -> bool:
        return self.setup is not None

    @property
    def every_answer(self) -> tuple[Answer, ...]:
        return (*(answer for played in self.played for answer in played.answers), *self.answers)

    @property
    def touched(self) -> int:
        """Larger for a run that was opened or answered later."""
        return max(int(self.id, 16), self.last_change)


class SavedSetup(Record, frozen=True, kw_only=True):
    name: str
    procedure: str
    draft: dict[str, Any] = {}


class Kept(Record, frozen=True, kw_only=True):
    """A rulebook's own record. Its id is the rulebook's, a slash and the key."""

    value: Any


class OwnCondition(Record, frozen=True, kw_only=True):
    rulebook: str
    condition: Condition


class Renaming(Struct, frozen=True):
    """New keys for some of a game's stats. Back reads what older changes saved through it."""

    change: int
    keys: dict[str, str]


class OwnGame(Record, frozen=True, kw_only=True):
    game: Game
    edits: int = 0  # so that each is seen, even where False takes the place of 0
    renamings: tuple[Renaming, ...] = ()


class GameDraft(Record, frozen=True, kw_only=True):
    """An own game as it is typed in the editor, mistakes and all. Its id is that of the game's record."""

    forms: Form
    beside: str  # a digest of the game that was being played


class StoredTable(Record, frozen=True, kw_only=True):
    table: OwnTable
    folder: str = ""


class Drawn(Record, frozen=True, kw_only=True):
    """What has come up on a table that does not repeat itself. Its id is the table's."""

    places: tuple[tuple[int, int], ...]  # a row and a column, which is 0 unless each column is rolled


class Note(Record, frozen=True, kw_only=True):
    """A person or a place is a note too, and needs only its title."""

    title: str
    text: str = ""  # Markdown
    kind: NoteKind = "note"
    folder: str = ""  # its path in the campaign's tree, with "/" between the names
    aliases: tuple[str, ...] = ()  # other names that lead to it
    character: str = ""  # a person's sheet, once they have one


class Picture(Record, frozen=True, kw_only=True):
    """Its bytes are stored apart, under their `digest`."""

    name: str
    digest: str
    width: int
    height: int
    caption: str = ""  # the only words that the players get with it
    folder: str = ""
    data: bytes = b""  # only on its way into or out of a campaign


class Brought(Struct, frozen=True):
    """A note, table or picture as an import left it. The digests tell which side has changed since."""

    id: str
    source: str  # of its part of the file
    content: str  # of the record
    name: str
    folder: str


class ImportedFile(Record, frozen=True, kw_only=True):
    """What one file of a vault became, so that importing it again duplicates nothing."""

    path: str  # in full, with "/" between the names
    root: str = ""  # the vault's path; a note that came alone has none
    digest: str = ""
    things: dict[str, Brought] = {}  # the note or picture under "", and each table under its place in the file


class Handout(Record, frozen=True, kw_only=True):
    """What the players' window shows, as it was when it was shown. Each showing has a new id."""

    text: str = ""  # a passage, or a picture's caption
    digest: str = ""
    width: int = 0
    height: int = 0


class PreparedFoe(Struct, frozen=True, omit_defaults=True):
    id: str  # of a foe, or of a kept one
    count: str = "1"  # a number or dice
    hidden: bool = False
    name: str = ""  # which stands for it while there is no such foe


class PreparedEncounter(Record, frozen=True, kw_only=True):
    name: str
    foes: tuple[PreparedFoe, ...] = ()
    notes: str = ""
    loot: tuple[str, ...] = ()
    folder: str = ""


class ProgressTrack(Record, frozen=True, kw_only=True):
    name: str
    size: Annotated[int, Meta(ge=1, le=LARGEST_TRACK)]
    filled: Annotated[int, Meta(ge=0)] = 0
    when_full: str = ""
    public: bool = False
    folder: str = ""
    every: Annotated[int, Meta(ge=0)] = 0  # seconds; so often, time fills it by `step`, next at `due`
    step: Annotated[int, Meta(ge=1)] = 1
    due: int = 0

    @property
    def is_full(self) -> bool:
        return self.filled >= self.size

    @property
    def standing(self) -> str:
        return f"{self.filled} of {self.size}"


class Treasure(Record, frozen=True, kw_only=True):
    name: str
    amount: int = 1
    holder: str = ""  # a hero, or nobody while it is the party's
    offered: bool = False  # it has been found, and is yet to be taken or left


class Page(Record, frozen=True, kw_only=True):
    """A page of the Screen. One that stands for a game's own has the id "RULEBOOK/PLACE"."""

    name: str
    cards: tuple[str, ...] = ()  # their addresses, in reading order
    folded: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()  # those shown in full, rather than in short


LineKind = Literal["roll", "result", "change", "time", "note"]


class Impact(Struct, frozen=True, omit_defaults=True):
    """What a line did to one character, so that it can be corrected: a number moved, or conditions came or went."""

    id: str
    rulebook: str
    key: str = ""
    asked: int = 0
    applied: int = 0  # less than was asked, where the number met its bound
    before: int = 0
    cost: bool = False  # it was paid, not suffered
    given: str = ""  # a condition, before it escalated
    gained: Affliction | None = None
    lost: tuple[Affliction, ...] = ()
    follows: bool = False  # the game's own reaction to something else
    dropped: tuple[Kept, ...] = ()  # the game's records that went as the condition came or ended


class Blow(Struct, frozen=True, omit_defaults=True):
    """An attack or an area effect, as its one line tells it."""

    rulebook: str
    by: Person
    targets: tuple[Person, ...]
    known: dict[str, Person]  # each of them as the players then knew them
    missed: bool = False
    area: str = ""  # the name of an area effect
    felled: dict[str, Out] = {}
    seen_felled: dict[str, Out] = {}
    remark: str = ""  # for the Storyteller: "4 stunt points"


class Fighter(Struct, frozen=True, omit_defaults=True):
    """Someone in a fight, as the players see them."""

    who: Person
    kind: str = ""  # the name that a numbered foe shares with its like
    out: Out = ""
    conditions: tuple[str, ...] = ()  # a hero's, by name


Topic = Literal[
    "routine",  # the recap leaves it out
    "said",  # `words`, or else the line's own, or a `deed`
    "latest",  # likewise, but only the last with this `key` is told
    "session-end",
    "scene",  # `words` are its name, if the players may know it
    "scene-end",
    "wait",  # for `amount` seconds
    "round",  # number `amount`, with these `fighters`
    "out",  # `fighters` have fallen, fled or got up
    "correction",  # they had not, or they had after all
    "fight-end",  # after `amount` rounds
    "gain",  # the hero `who` gains the condition `words`
    "loss",
]


class Gist(Struct, frozen=True, omit_defaults=True):
    """What a public line means to the recap. It holds only what the players know."""

    topic: Topic
    words: str = ""
    deed: Deed | None = None
    who: Person | None = None
    key: str = ""
    amount: int = 0
    fighters: tuple[Fighter, ...] = ()
    minor: bool = False  # such as a check, which is hardly more than a roll


ROUTINE = Gist("routine")


class Line(Record, frozen=True, kw_only=True):
    """A line of the journal. Of a public line, players may see only `public_text`, `time`, `procedure` and `gist`."""

    text: str
    kind: LineKind = "result"
    working: str = ""
    aside: str = ""
    public: bool = False
    told: str = ""  # the words for the players, if they are not `text`
    time: int = 0
    session: int = 0  # 0 is before the first
    source: str = ""  # the title of the run that wrote it
    procedure: str = ""  # the title of that run's procedure
    alert: bool = False  # announced as well as written
    undone: bool = False
    rulebook: str = ""
    throw: Throw | None = None
    dice: str = ""  # a free roll as it was typed, so that it can be made again
    impacts: tuple[Impact, ...] = ()
    event: str = ""  # lines of one event are folded under the one that sums it up
    sums_up: bool = False
    ends_fight: bool = False
    blow: Blow | None = None
    corrected: bool = False
    round: int = 0  # of the fight in which it was written
    begins_round: bool = False
    run: str = ""  # the id of the run that wrote it
    gist: Gist | None = None

    @property
    def public_text(self) -> str:
        return self.told or self.text


AnyRecord = (
    Settings
    | Character
    | Encounter
    | Clock
    | StoredCalendar
    | Scene
    | Session
    | EditedRecap
    | Timer
    | Run
    | SavedSetup
    | Kept
    | OwnCondition
    | OwnGame
    | GameDraft
    | StoredTable
    | Drawn
    | Note
    | Picture
    | ImportedFile
    | Handout
    | PreparedEncounter
    | ProgressTrack
    | Treasure
    | Page
    | Line
)


def unfolded(lines: Sequence[Line]) -> list[Line]:
    """Without the working of each event that one of these lines sums up."""
    struck_out = {line.event for line in lines if line.sums_up}
    standing = {line.event for line in lines if line.sums_up and not line.undone}
    return [line for line in lines if line.sums_up or line.event not in (struck_out if line.undone else standing)]
