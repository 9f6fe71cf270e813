import html

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from storyteller_screen.exchange.recap import as_markdown, recap
from storyteller_screen.model.records import Line, Session

SESSIONS = [Session(id="1", number=1, date="2030-01-05"), Session(id="2", number=2, date="2030-01-12")]
OPEN = Line(id="2", text="Oren, Climb: 17", working="12 + 5", aside="against 15", public=True, time=30_600, session=1)
HIDDEN = [
    Line(id="1", text="The miller lies"),
    Line(id="3", text="Oren falls", public=True, undone=True, session=1),
    Line(id="4", text="An ambush waits", session=2),
]


def test_the_players_recap_has_only_the_text_working_and_time_of_open_lines():
    assert as_markdown(recap("Salt", SESSIONS, [OPEN, *HIDDEN])) == (
        "# Salt\n\n## Session 1, 2030-01-05\n\n- **Day 1, 08:30** Oren, Climb: 17 · 12 + 5\n"
    )


def test_the_players_recap_is_the_same_whatever_the_secrets():
    bare = Line(id="9", text=OPEN.text, working=OPEN.working, public=True, time=OPEN.time, session=1)
    assert recap("Salt", SESSIONS, [OPEN, *HIDDEN]) == recap("Salt", SESSIONS, [bare])


def test_the_full_recap_marks_secret_and_undone_lines_in_order():
    assert as_markdown(recap("Salt", SESSIONS, [*reversed(HIDDEN), OPEN], full=True)).split("\n\n")[2:] == [
        "## Before the first session",
        "- **Day 1, 00:00** The miller lies *(secret)*",
        "## Session 1, 2030-01-05",
        "- **Day 1, 08:30** Oren, Climb: 17 · 12 + 5 · against 15\n- **Day 1, 00:00** Oren falls *(undone)*",
        "## Session 2, 2030-01-12",
        "- **Day 1, 00:00** An ambush waits *(secret)*\n",
    ]


@given(st.text("ab1 \n\\`*_[]()<>&;!#|~-+=.:", min_size=1).filter(str.strip))
@example("<img src=x> D&amp;D ![a](b)\n\n# heading #")
def test_users_text_renders_as_typed(text):
    page = MarkdownIt().enable("strikethrough").render(as_markdown(recap(text, [], [Line(text=text, public=True)])))
    shown = html.escape(" ".join(text.split()))
    assert f"<h1>{shown}</h1>" in page
    assert f"<li><strong>Day 1, 00:00</strong> {shown}</li>" in page
