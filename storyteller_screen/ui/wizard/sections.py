"""A setup cut into sections, of which a form opens one at a time: its own fields, a member's numbers, or a row."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from storyteller_screen.rules import fields
from storyteller_screen.rules.house import House
from storyteller_screen.rules.setups.places import Path, Place
from storyteller_screen.rules.words import listed, number

MOST_FIELDS = 12  # in sight at once
_MOST_TOLD = 4


class Entry(NamedTuple):
    """A field on the form. A party's members are chosen in one."""

    place: Place
    label: str


class Listing(NamedTuple):
    place: Place
    rows: list["Section"]
    by_chips: bool  # its people are chosen in an entry, so it needs no heading


@dataclass
class Section:
    path: Path
    title: str
    asked: list[Entry] = field(default_factory=list)
    folded: list[Entry] = field(default_factory=list)  # what a sheet says, and what is seldom needed
    members: list["Section"] = field(default_factory=list)  # each stands as a link to their numbers
    listings: list[Listing] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for each in (*self.members, *(row for listing in self.listings for row in listing.rows)):
            yield from each.walk()

    def pages(self, room: int) -> list[list[Entry]]:
        """What is asked comes first. The rest joins it where all fits, and otherwise follows."""
        whole = [*self.asked, *self.folded]
        if not (self.asked and self.folded):
            return _cut(whole, room) or [[]]
        return [self.asked, whole] if len(whole) <= room else [*_cut(self.asked, room), *_cut(self.folded, room)]

    def summary(self, house: House) -> str:
        """Its first few values, and any that were typed."""
        entries = [entry for entry in self.asked or self.folded if not (self.path and _is_who(entry.place))]
        told = [(entry, words) for entry in entries if (words := _in_words(entry, house))]
        return " · ".join(words for n, (entry, words) in enumerate(told) if n < _MOST_TOLD or entry.place.is_typed)


def _cut(entries: list[Entry], room: int) -> list[list[Entry]]:
    return [entries[start : start + room] for start in range(0, len(entries), room)]


def _in_words(entry: Entry, house: House) -> str:
    value, kind = entry.place.value, entry.place.slot.field
    match kind:
        case fields.Rows():
            return listed([row.who.name for row in value])
        case fields.Choice():
            return kind.options[value]
        case fields.Flag():
            return entry.label if value else ""
        case fields.Conditions():
            return ", ".join(house.conditions[id_].name for id_ in value if id_ in house.conditions)
        case fields.Number():
            return "" if value is None or value == entry.place.slot.default == 0 else f"{entry.label} {number(value)}"
        case fields.Dice() | fields.Who():
            return f"{entry.label} {value}" if str(value) else ""
    return str(value)


def noun_of(rows: Place) -> str:
    assert isinstance(rows.slot.field, fields.Rows)
    return rows.slot.field.noun.capitalize()


def can_grow(place: Place) -> bool:
    return isinstance(place.slot.field, fields.Rows) and place.slot.field.grows and place.can_add


def is_carded(place: Place) -> bool:
    """It is chosen from cards, under the form."""
    return isinstance(place.slot.field, fields.Choice) and bool(place.slot.field.cards) and place.owner is None


def _is_who(place: Place) -> bool:
    return place.slot.name == "who"


def _is_optional_person(place: Place) -> bool:
    return isinstance(place.slot.field, fields.Who) and not _is_who(place) and not place.slot.default.name


def _is_on_sheet(place: Place) -> bool:
    kind = place.slot.field
    worked_out = place.owner is not None and isinstance(kind, fields.Number | fields.Dice | fields.Flag)
    read = kind.sheet or isinstance(kind, fields.Conditions) or worked_out
    return bool(read and place.person and place.person.id) and not (kind.asked or kind.shared)


class _Sorter:
    def __init__(self, house: House, kept: Collection[Path]) -> None:
        self._house, self._kept = house, kept

    def _is_asked(self, place: Place) -> bool:
        return place.path in self._kept or not (place.slot.field.more or _is_on_sheet(place))

    def _applying(self, places: Sequence[Place]) -> list[Place]:
        return [place for place in places if place.applies(self._house) and not is_carded(place)]

    def section(self, path: Path, title: str, places: Sequence[Place]) -> Section:
        self._fill(section := Section(path, title), places)
        section.asked.sort(key=lambda entry: bool(path) and _is_optional_person(entry.place))
        section.listings.sort(key=lambda listing: not listing.by_chips)  # or its lines would seem to be another's
        section.folded.sort(key=lambda entry: entry.place.slot.field.more)
        return section

    def _fill(self, section: Section, places: Sequence[Place]) -> None:
        for place in self._applying(places):
            kind = place.slot.field
            if not isinstance(kind, fields.Nested):
                (section.asked if self._is_asked(place) else section.folded).append(Entry(place, kind.label))
            elif not kind.has_flat_names:
                self._add_rows(section, place)
            elif not (who := next(filter(_is_who, place.members[0]), None)):
                self._fill(section, place.members[0])
            elif isinstance(kind, fields.Party):
                self._add_party(section, place)
            else:
                (section.folded if kind.more and not who.is_typed else section.asked).append(Entry(who, kind.label))
                self._add_member(section, place, [each for each in place.members[0] if each is not who])

    def _add_member(self, section: Section, owner: Place, places: Sequence[Place]) -> None:
        """What the sheet cannot know is asked with the section's own fields."""
        member, label = owner.value if owner.slot.group else owner.value[0], owner.slot.field.label
        own = self.section(owner.path, member.who.name or label, places)
        if member.who.name and not owner.slot.field.more:
            section.asked += self._named_for(owner, own.asked)
        section.listings += own.listings
        if own.asked or own.folded:
            section.members += [Section(own.path, own.title, [*own.asked, *own.folded]), *own.members]

    def _named_for(self, owner: Place, entries: Sequence[Entry]) -> list[Entry]:
        """Where a flat name says whose field it is, so does the label."""
        whose = f"{owner.slot.field.label}: " if owner.slot.nested.prefix else ""
        return [Entry(place, whose + label) for place, label in entries]

    def _add_party(self, section: Section, party: Place) -> None:
        section.asked.append(Entry(party, party.slot.field.label))
        shared = self.section((), "", [each for each in party.for_all if each.slot.field.shared])
        section.asked += self._named_for(party, shared.asked)
        section.folded += self._named_for(party, shared.folded)
        if len(party.members) == 1:
            own = [
                each
                for each in party.members[0]
                if not _is_who(each) and ((each.is_typed and party.is_typed) or not each.slot.field.shared)
            ]
            self._add_member(section, party, own)
        else:
            self._add_people(section, party)

    def _add_people(self, section: Section, rows: Place) -> None:
        """Each has a line if there is anything to ask of one of them, and otherwise only a link."""
        people = []
        for index, places in enumerate(rows.members):
            own = self.section(
                (*rows.path, index), rows.value[index].who.name, [*filter(lambda p: not _is_who(p), places)]
            )
            follows = [entry for entry in own.asked if entry.place.slot.field.shared and not entry.place.is_typed]
            own.asked = [entry for entry in own.asked if entry not in follows]
            own.folded[:0] = follows
            people.append(own)
        if any(each.asked or each.listings for each in people):
            section.listings.append(Listing(rows, people, True))
        else:
            section.members += [each for each in people if each.folded]

    def _add_rows(self, section: Section, rows: Place) -> None:
        kind = rows.slot.field
        assert isinstance(kind, fields.Rows)
        people = [getattr(row, "who", None) for row in rows.value]
        if (
            kind.party
            and not (kind.repeats or kind.grows or kind.more)
            and len(set(people)) == len(people)
            and all(people)
        ):
            section.asked.append(Entry(rows, kind.label))
            self._add_people(section, rows)
            return
        made = [
            self.section((*rows.path, index), who.name if who else f"{noun_of(rows)} {index + 1}", places)
            for index, (who, places) in enumerate(zip(people, rows.members, strict=True))
        ]
        section.listings.append(Listing(rows, made, False))


def sections(outermost: Sequence[Place], house: House, kept: Collection[Path]) -> Section:
    """The fields in `kept` have been typed in, and so are not folded away."""
    return _Sorter(house, kept).section((), "Setup", outermost)
