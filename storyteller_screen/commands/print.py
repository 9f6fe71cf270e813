"""`print`: each game's rules in full as a PDF, under the default house rules."""

import json
import sys
from argparse import Namespace

from PySide6.QtWidgets import QApplication

from storyteller_screen.commands.games import rulebooks_for
from storyteller_screen.exchange.packs.campaign_json import write_export
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.rules.rulebook import Rulebook
from storyteller_screen.rules.words import count, listed
from storyteller_screen.ui.printing.pages import as_pdf
from storyteller_screen.ui.printing.rules_in_full import whole_book


def run(args: Namespace) -> None:
    if args.out.suffix.lower() != ".pdf":
        raise Refusal(f"Cannot print to {args.out.name or args.out}: end the name in .pdf.")
    books = _chosen(args)
    if not QApplication.instance():
        # Fonts need an application, but no display. Offscreen, Qt would find none of Windows' fonts for other scripts.
        QApplication(["storyteller-screen", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    pdf, pages = as_pdf([whole_book(book, book.house()) for book in books], args.paper)
    write_export(args.out, pdf)
    if args.json:
        print(json.dumps({"path": str(args.out), "pages": pages, "rulebooks": [book.id for book in books]}))
    else:
        print(f"Wrote {args.out}: {count(pages, 'page')}.")


def _chosen(args: Namespace) -> list[Rulebook]:
    ids = args.rulebook
    known = {book.id: book for book in rulebooks_for(args)}
    for id_ in ids or ():
        if id_.lower() not in known:
            raise Refusal(f"There is no rulebook “{id_}”. Choose {listed(list(known), 'or')}.")
    return [known[id_] for id_ in dict.fromkeys(map(str.lower, ids or known))]
