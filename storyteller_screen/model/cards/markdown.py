"""Markdown as the blocks of a card, with Obsidian's links, embeds, callouts and highlights. HTML stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from storyteller_screen.dice import find_dice
from storyteller_screen.lazy_imports import on_first_use
from storyteller_screen.model.campaign.own_tables import MENTION
from storyteller_screen.model.cards.card import (
    PLAIN,
    Bar,
    Block,
    Inset,
    Prose,
    Row,
    Span,
    Table,
    Words,
    faint,
    invitation,
    lines_of,
    text_of,
    with_dice,
)
from storyteller_screen.rules.boards import Tone

with on_first_use():
    from storyteller_screen.model.library import note_text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

Mention = Callable[[str], Span]
"""What `[[Name]]` shows, and where it leads."""

CALLOUT = re.compile(r"\[!([^\]\n]+)\][-+]?[ \t]*")
_TASK = re.compile(r"\[([ xX])\](?: |$)")
# One line that begins with a word and ends with a stop, and has no mark but bold words that stand between spaces.
_SIMPLE = re.compile(
    r"(?=[A-Z*]|\d\w*+ )(?:[\w ,.;:'’()+×−±-](?<!_)|(?<![^ ])\*\*[A-Za-z][A-Za-z :]*+(?<! )\*\*(?= ))++(?<=\.)"
)
_HIGHLIGHT = re.compile(r"==(?=\S)(.{1,2000}?)(?<=\S)==")
_FOOTNOTE = re.compile(r"(?m)^(?=\[\^)")  # Markdown would take a short one for a link's address, and hide it
# Obsidian takes a lone bar for a table's blank header, and many templates rely on that.
_NO_HEADER = re.compile(r"(?m)^(?P<margin>[> ]*+)\|[| ]*+(?=\n[> ]*+(?P<rule>[|: ]*+-[-|: ]*+)$)")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
_SETTING = re.compile(r"(title|collapse|icon|color):(.*)")  # these open a block of the Admonition plugin
_DEEPEST_PLUGIN_BLOCK = 4
_LONGEST_FIGURE = 9  # characters; a column of nothing longer is set to the right
_FOR_PLAYERS = {
    **dict.fromkeys(("quote", "cite", "readaloud", "read-aloud"), "Read aloud"),
    **dict.fromkeys(("players", "handout"), "For the players"),
}
_EDGES: dict[str, Tone] = {
    **dict.fromkeys(("secret", "warning", "caution", "attention", "danger", "error", "failure", "bug"), "bad"),
    **dict.fromkeys(("tip", "hint", "important", "success", "check", "done"), "good"),
}


class OwnText(NamedTuple):
    """What the Storyteller's own writing can do beyond a rulebook's. Lines count from 0."""

    mention: Mention
    code: Callable[[str], Span | None]  # what stands for `dice: 2d6` and its like
    image: Mention | None = None  # and for a picture or an embed that stands among words
    embed: Callable[[str, bool], Sequence[Block]] | None = None  # of `![[Name]]`, and whether it stands in a secret
    tick: Callable[[int], str] | None = None  # the link of the task box on a line
    show: Callable[[int], str] | None = None  # the link that shows the players the passage that begins on a line
    tag: Mention | None = None  # what stands for `#tag`


def blocks_of(text: str, *, retarget: Callable[[str], str] = str, own: OwnText | None = None) -> tuple[Block, ...]:
    """`retarget` rewrites each link's target."""
    if own is None and _SIMPLE.fullmatch(text):  # as on a game's first page, so that a start can spare the parser
        pieces = enumerate(text.split("**"))
        return (Prose(tuple(word for n, each in pieces if each for word in with_dice(each, Span("", bold=n % 2 > 0)))),)
    return tuple(_Reader(retarget, own).blocks(iter(_tokens(text))))


def words_of(text: str, mention: Mention | None, style: Span = PLAIN) -> Words:
    """Plain text in which dice roll, and `[[Name]]` leads somewhere."""
    words: Words = ()
    done = 0
    for found in MENTION.finditer(text) if mention else ():
        if mention and not _is_dice(found[0]):
            words += (*with_dice(text[done : found.start()], style), mention(found[1].strip()))
            done = found.end()
    return words + with_dice(text[done:], style)


def figure_columns(rows: Sequence[Sequence[str]]) -> tuple[bool, ...]:
    """Short columns of figures at the end. Set to the right, they would run into any prose that followed them."""
    columns = zip(*rows, strict=False)
    short = [max(map(len, each)) <= _LONGEST_FIGURE and any(map(str.isdigit, "".join(each))) for each in columns]
    return tuple(place > 0 and all(short[place:]) for place in range(len(short)))


def _is_dice(text: str) -> bool:
    return any(end - start == len(text) for start, end, _ in find_dice(text))


@lru_cache(maxsize=256)
def _tokens(text: str) -> Sequence["Token"]:
    if "```" not in text:
        text = _FOOTNOTE.sub(r"\\", text)
    return _parser().parse(_NO_HEADER.sub(_blank_header, text) if "|" in text else text)


def _blank_header(found: re.Match[str]) -> str:
    return f"{found['margin'].rstrip()} {'| ' * (found['rule'].strip('| ').count('|') + 2)}".lstrip()


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, so not before the first paint

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "mention", _read_mention)
    parser.inline.ruler.before("link", "highlight", _read_highlight)
    return parser


def _read_mention(state: "StateInline", silent: bool) -> bool:
    embeds = state.src[state.pos] == "!"
    if not (found := MENTION.match(state.src, state.pos + embeds, state.posMax)):
        return False
    if not silent:
        state.push("embed" if embeds else "mention", "", 0).content = "!" * embeds + found[0]
    state.pos = found.end()
    return True


def _read_highlight(state: "StateInline", silent: bool) -> bool:
    if not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        end = state.posMax
        state.pos, state.posMax = found.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _embedded(token: "Token") -> str:
    """What `![[Name]]` or `![words](folder/Name)` names."""
    if token.type == "image" and ":" not in (path := unquote(str(token.attrs["src"]))):
        return path.rpartition("/")[2].removesuffix(".md") + (f"|{token.content}" if token.content else "")
    return token.content[3:-2] if token.type == "embed" else ""


def _without_block_ids(children: Sequence["Token"]) -> list["Token"]:
    """`^id` at the end of a line is only there to be linked to."""
    ends_line = [*(each.type.endswith("break") for each in children[1:]), True]
    return [
        child.copy(content=note_text.BLOCK_ID.sub("", child.content).rstrip())
        if ends and child.type == "text" and "^" in child.content
        else child
        for child, ends in zip(children, ends_line, strict=False)
    ]


def _stat_block_words(written: str) -> str:
    """Without the quoting, the folded lines and the addresses that tools put in its YAML."""
    text = re.sub(r"\\\n *\\?", "", written).replace("\\n", " ")
    text = re.sub(r"\[([^\[\]\n]+)\]\([^()\s]+\)", r"\1", text)
    text = re.sub(r"`?dice: ?([^|`\s]+)(?:\|\w+(?:\([^()]*\))?)*`?", r"\1", text)
    return re.sub(r'!!\w+ |(?<!\\)"|\\(?=")', "", text)


def _trimmed(words: Words) -> Words:
    said = [place for place, each in enumerate(words) if text_of((each,)).strip()]
    return words[said[0] : said[-1] + 1] if said else ()


class _Reader:
    def __init__(self, retarget: Callable[[str], str], own: OwnText | None) -> None:
        self._retarget, self._own = retarget, own
        self._in_secret = False
        self._plugin_depth = 0

    def blocks(self, tokens: Iterator["Token"]) -> Iterator[Block]:
        depth, quoted, heading, marker = 0, 0, False, None
        for token in tokens:
            match token.type:
                case "bullet_list_open" | "ordered_list_open" | "bullet_list_close" | "ordered_list_close":
                    depth += token.nesting
                case "blockquote_open" if self._own:
                    yield self._quotation(token, tokens)
                case "blockquote_open" | "blockquote_close":
                    quoted += token.nesting
                case "heading_open" | "heading_close":
                    heading = token.nesting > 0
                case "list_item_open":
                    marker = Span(f"{token.info}." if token.info else "•", "faint")
                case "table_open":
                    yield self._table(tokens)
                case "fence" if self._own and token.info.strip():
                    yield self._plugin_block(self._own, token.info.strip(), token.content)
                case "fence" | "code_block":
                    yield Prose((Span(token.content.rstrip(), "faint"),), depth=depth)
                case "inline":
                    token, marker = self._task_box(token, marker)
                    shape = Prose((), "heading" if heading else "quote" if quoted else "plain", marker, depth)
                    yield from self._paragraph(token.children or [], shape)
                    marker = None

    def _paragraph(self, children: Sequence["Token"], shape: Prose) -> Iterator[Block]:
        """An embed parts it in two."""
        embed, start = self._own and self._own.embed, 0
        cuts = [place for place, child in enumerate(children) if embed and _embedded(child)]
        for end in (*cuts, len(children)):
            words = _trimmed(self._words(children[start:end], Span("", bold=shape.style == "heading")))
            if words or shape.marker:
                yield replace(shape, words=words)
            if embed and end < len(children):
                yield from embed(_embedded(children[end]), self._in_secret)
            shape, start = replace(shape, marker=None), end + 1

    def _plugin_block(self, own: OwnText, kind: str, content: str) -> Inset:
        """It is shown as written, under its kind. An admonition is a callout in an older spelling."""
        if not kind.startswith("ad-") or self._plugin_depth >= _DEEPEST_PLUGIN_BLOCK:
            said = _stat_block_words(content) if kind == "statblock" else content
            return Inset((Prose(words_of(said.rstrip(), own.mention)),), (faint(kind),), edge="faint")
        lines, settings = content.split("\n"), {}
        while lines and (setting := _SETTING.match(lines[0])):
            settings[setting[1]], lines = setting[2].strip(), lines[1:]
        inner = _Reader(self._retarget, own._replace(tick=None, show=None))
        inner._in_secret, inner._plugin_depth = True, self._plugin_depth + 1
        edge = _EDGES.get(kind[3:], "faint")
        head = words_of(settings.get("title") or kind[3:].capitalize(), own.mention, Span("", edge, bold=True))
        return Inset(tuple(inner.blocks(iter(_tokens("\n".join(lines))))), head, edge=edge)

    def _quotation(self, opening: "Token", tokens: Iterator["Token"]) -> Inset:
        """A plain one is read aloud. Nothing within a callout that is not for the players is offered to them."""
        inside: list[Token] = []
        while (token := next(tokens)).level > opening.level:
            inside.append(token)
        kind, head = self._callout(inside)
        outer = self._in_secret
        self._in_secret = secret = outer or kind not in _FOR_PLAYERS
        blocks = tuple(self.blocks(iter(inside)))
        self._in_secret = outer
        if secret:
            edge = _EDGES.get(kind, "faint")
            return Inset(blocks, head or (Span(kind.capitalize(), edge, bold=True),) * (kind != "quote"), edge=edge)
        foot: Words = (faint(_FOR_PLAYERS[kind]),)
        if self._own and self._own.show and opening.map:
            show, words = invitation("Show to players", self._own.show(opening.map[0])), " ".join(lines_of(blocks[:1]))
            foot += (invitation(" · "), replace(show, says=f"Show to players: {words[:60]}"))
        return Inset(blocks, head, foot=foot, edge="accent")

    def _callout(self, inside: list["Token"]) -> tuple[str, Words]:
        """Its kind and its own title, whose line is taken out of `inside`."""
        children = (inside[1].children or []) if len(inside) > 1 and inside[1].type == "inline" else []
        if not (children and (marker := CALLOUT.match(children[0].content))):
            return "quote", ()
        kind = marker[1].partition("|")[0].strip().lower()
        end = next((place for place, child in enumerate(children) if child.type.endswith("break")), len(children))
        title = [children[0].copy(content=children[0].content[marker.end() :]), *children[1:end]]
        inside[1] = inside[1].copy(children=children[end + 1 :])
        head = _trimmed(self._words(title, Span("", _EDGES.get(kind, "plain"), bold=True)))
        return kind, (Span("Secret: ", "bad", bold=True),) * bool(head and kind == "secret") + head

    def _task_box(self, token: "Token", marker: Span | None) -> tuple["Token", Span | None]:
        if not (marker and token.children and token.map and (task := _TASK.match(token.children[0].content))):
            return token, marker
        first, *rest = token.children
        sign, state = ("☐", "To do") if task[1] == " " else ("☑", "Done")
        link = self._own.tick(token.map[0]) if self._own and self._own.tick else ""
        without_box = token.copy(children=[first.copy(content=first.content[task.end() :]), *rest])
        return without_box, Span(sign, link=link, says=state)

    def _table(self, tokens: Iterator["Token"]) -> Table:
        rows: list[list[Words]] = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(
                    self._words(token.children or [], Span("") if len(rows) > 1 else Span("", "faint", small=True))
                )
        rows[1:] = [row for row in rows[1:] if any(row)]  # a block's id under a table leaves an empty row
        right = figure_columns([[text_of(cell) for cell in row] for row in rows[1:]])
        return Table(tuple(Row(tuple(row)) for row in rows[1:]), tuple(rows[0]) * any(rows[0]), right)

    def _words(self, children: Sequence["Token"], plain: Span) -> Words:
        words: list[Span | Bar] = []
        style, link = plain, ""
        for child in _without_block_ids(children) if self._own else children:
            match child.type:
                case "strong_open" | "strong_close":
                    style = replace(style, bold=child.nesting > 0 or plain.bold)
                case "em_open" | "em_close":
                    style = replace(style, italic=child.nesting > 0)
                case "mark_open" | "mark_close":
                    style = replace(style, marked=child.nesting > 0)
                case "s_open" | "s_close":
                    style = replace(style, struck=child.nesting > 0)
                case "link_open" | "link_close":
                    link = self._retarget(unquote(str(child.attrs["href"]))) if child.nesting > 0 else ""
                case "softbreak" | "hardbreak":
                    words.append(Span("\n"))
                case "text" if self._own and len(lines := _LINE_BREAK.split(child.content)) > 1 and not link:
                    broken = ((Span("\n"), *self._leaf(child.copy(content=line), style)) for line in lines)
                    words += [word for line in broken for word in line][1:]
                case "text" if link:
                    words.append(replace(style, text=child.content, tone="accent", link=link))
                case _:
                    words += self._leaf(child, style)
        return tuple(words)

    def _leaf(self, child: "Token", style: Span) -> Words:
        own, span = self._own, None
        match child.type:
            case "mention" if own and not _is_dice(child.content):
                span = own.mention(child.content[2:-2])
            case "embed" if own:
                span = (own.image or own.mention)(_embedded(child))
            case "text" if own and own.tag and "#" in child.content:
                pieces = enumerate(note_text.TAG.split(child.content))
                return tuple(
                    each for n, text in pieces for each in ((own.tag(text),) if n % 2 else with_dice(text, style))
                )
            case "text" | "mention" | "embed":
                return with_dice(child.content, style)
            case "code_inline" if own:
                span = own.code(child.content)
            case "image" if own and own.image:
                span = own.image(child.content)
            case "image" if own:
                span = Span(f"Picture on the web: {child.content or child.attrs['src']}"[:200], "faint", italic=True)
        if span is None:
            return (replace(style, text=child.content, italic=style.italic or child.type == "code_inline"),)
        return (replace(span, bold=style.bold, italic=style.italic or span.italic, marked=style.marked),)
