"""Every key, and where it works.

Keys are written as Qt names them, so on a Mac "Ctrl" is Command and "Meta" is Control. There, Option belongs to
typing: unless a row says otherwise, Control and Command together stand for Alt.
"""

from msgspec import Struct


class Key(Struct, frozen=True):
    id: str  # for a command of the window, its title
    usual: str  # it may name several: "Ctrl+Shift+Z or Ctrl+Y"
    does: str = ""
    mac: str = ""


class Fixed(Struct, frozen=True):
    """What is typed, a key that every program shares, or what a key of another place, such as {keep}, does here."""

    keys: str
    does: str


class Place(Struct, frozen=True):
    title: str
    panels: str  # those in which its keys work. Places that share one cannot share a key.
    pages: str  # of the manual, that mean this place by a key that others have too
    rows: tuple[Key | Fixed, ...]
    letters: bool = False  # nothing is typed there, so a letter can be a key by itself


_LAYOUTS = ("Explore layout", "Combat layout", "Downtime layout", "Prep layout")
LAYOUTS = (*_LAYOUTS, *(f"Your own layout {number}" for number in range(1, 6)))
OFFERS = tuple(f"offer.{number}" for number in range(1, 10))

# A command that has no row here has no key until it is given one.
WINDOW = Place("Anywhere", "", "fights", (
    Key("New campaign", "Ctrl+N"),
    Key("Open a campaign", "Ctrl+O"),
    Key("Recent campaigns", "Ctrl+Shift+O"),
    Key("Edit my game", "Ctrl+Shift+G"),
    Key("Print", "Ctrl+P"),
    Key("Quit", "Ctrl+Q"),
    Key("Search", "Ctrl+K"),
    Key("Undo", "Ctrl+Z"),
    Key("Redo", "Ctrl+Shift+Z or Ctrl+Y", mac="Ctrl+Shift+Z"),
    Key("Correct the last event", "Ctrl+Shift+E"),
    Key("Secret party check", "Ctrl+R"),
    Key("Next turn", "Ctrl+Enter"),
    Key("Write in the journal", "Ctrl+J"),
    Key("Repeat the last roll", "Ctrl+Shift+R"),
    Key("Back to the open procedure", "Ctrl+.", mac="Ctrl+Shift+U"),
    Key("Screen", "Ctrl+H", mac="Ctrl+Shift+S"),
    Key("Notes", "Ctrl+L"),
    Key("Campaign", "Ctrl+Shift+L"),
    Key("Reference", "F2", mac="Ctrl+F"),
    Key("Procedures", "F3", mac="Ctrl+U"),
    Key("Party", "F4", mac="Ctrl+Y"),
    Key("Encounter", "F5", mac="Ctrl+Shift+F"),
    Key("Conditions", "F7", mac="Ctrl+Shift+C"),
    Key("In play", "Shift+F7", mac="Ctrl+Shift+I"),
    Key("Journal", "F8", mac="Ctrl+Shift+J"),
    Key("Dice", "F9", mac="Ctrl+D"),
    Key("Tables", "Ctrl+B"),
    Key("Foes", "Ctrl+E"),
    Key("Timers", "Ctrl+T"),
    Key("Tracks", "Ctrl+Shift+K"),
    Key("Calendar", "Ctrl+Shift+D"),
    Key("Sheet", "Ctrl+I"),
    Key("Odds", "Ctrl+G"),
    *(Key(title, f"Ctrl+{number}") for number, title in enumerate(LAYOUTS, 1)),
    Key("Maximize or restore the panel", "Ctrl+M", mac="Ctrl+Shift+X"),
    Key("Close the panel", "Ctrl+W"),
    Key("Next panel", "F6", mac="Ctrl+Meta+J"),
    Key("Previous panel", "Shift+F6", mac="Ctrl+Meta+K"),
    Key("Next tab", "Ctrl+Tab", mac="Meta+Tab or Ctrl+}"),
    Key("Larger text", "Ctrl++ or Ctrl+="),
    Key("Smaller text", "Ctrl+-"),
    Key("Normal text size", "Ctrl+0"),
    Key("Full screen", "F11", mac="Ctrl+Meta+F"),
    Key("Card of what has the focus", "Alt+I"),
    Key("Read as text", "Ctrl+Shift+A"),
    Key("Menu", "F10", mac="Ctrl+Shift+M"),
    Key("Players’ window", "Ctrl+Shift+P"),
    Key("Show the handout in sight", "Ctrl+Shift+H"),
    Key("Take down the handout", "Ctrl+Shift+T"),
    Key("Blank my screen", "F12", mac="Ctrl+Shift+B"),
    Key("Help", "F1", mac="Ctrl+/"),
    Key("The manual", "Shift+F1", mac="Ctrl+Meta+/"),
))  # fmt: skip

PLACES = (
    Place("The search box", "search", "", (
        Fixed("Up, Down", "Choose a result"),
        Fixed("Enter", "Open it, or do what the line says"),
        Fixed("{second}", "Apply the condition, read the procedure’s rule, or open the table"),
        Fixed("{keep}", "Keep its card on the Screen"),
        Fixed("{page.up}, {page.down}", "Scroll the answer"),
        Fixed("Esc", "Go back to where you were, also from what you opened"),
    )),
    WINDOW,
    Place("In several panels", "search reference conditions procedures sheet journal help wizard calendar tree",
          "looking-up screen", (
        Key("second", "Shift+Enter", "The second thing that can be done with what is chosen"),
        Key("keep", "Ctrl+Enter", "Keep the card, the result or the rule on the Screen"),
        Key("page.down", "Page Down", "The next page, month or part of a setup", "Ctrl+Down or Page Down"),
        Key("page.up", "Page Up", "The page, month or part before", "Ctrl+Up or Page Up"),
    )),
    Place("In a list", "party foes encounter tree tracks", "fights preparing", (
        Key("delete", "Delete", "Delete or remove what is chosen", "Backspace or Delete"),
    ), letters=True),
    Place("A card", "", "", (
        Fixed("{Card of what has the focus}, or Space in a list", "Show it; again for the next thing named there"),
        Fixed("{page.up}, {page.down}", "Scroll it"),
        Fixed("{keep}", "Keep it on the Screen"),
        Fixed("Esc", "Put it away. Any other key does so too, and then acts as usual"),
    )),
    Place("The Screen", "screen", "screen", (
        Fixed("Arrows, Enter", "Move among the cards’ names, dice and buttons, and use one"),
        Fixed("Ctrl and an arrow", "Go to the next card that way"),
        Fixed("Space", "Show the whole card of the name or rule under the keys"),
        Fixed("1 to 9", "Turn to that page"),
        Key("screen.chances", "C", "Choose whose chances are shown"),
        Key("screen.add", "A", "Add a card"),
        Key("screen.page", "N", "Make a new page"),
        Key("screen.fold", "F", "Fold or unfold the card"),
        Key("screen.whole", "W", "Show the card whole, or in short"),
        Key("screen.earlier", "[", "Move the card earlier"),
        Key("screen.later", "]", "Move the card later"),
        Key("screen.remove", "Delete or Backspace", "Remove the card", "Backspace or Delete"),
        Key("screen.filter", "/", "Filter a wide table"),
        Key("screen.menu", "M", "The card’s and the page’s menu"),
    ), letters=True),
    Place("Party, Encounter and Foes", "party encounter foes", "playing fights own-game", (
        Fixed("-7, +3 or -2d8, then Enter", "Change the first pool; -2 sta changes another pool or a counter"),
        Fixed("Shift and an arrow", "Select several"),
        Key("characters.select", "Ctrl+Space", "Select this one too, or no longer", "Shift+Space"),
        Key("characters.sheet", "S", "Open the sheet"),
        Key("characters.afflict", "C", "Apply a condition"),
        Key("characters.end", "X", "End a condition"),
        Key("characters.new", "N", "Add a hero, or make a foe"),
        Key("characters.hide", "H", "Hide a foe from the players, or reveal it"),
        Key("characters.reuse", "K", "Keep a foe for reuse"),
        Key("characters.keep", "W", "Keep a hero or a kept foe on the Screen"),
    ), letters=True),
    Place("Party", "party", "playing", (
        Fixed("Enter", "Open the sheet"),
        Key("party.game", "G", "Switch the game being played"),
    ), letters=True),
    Place("Foes", "foes", "playing", (
        Fixed("Enter", "Add one to the encounter"),
        Fixed("5, then Enter", "Add five; 5h adds them hidden"),
        Key("foes.add", "A", "Add to the encounter"),
    ), letters=True),
    Place("Encounter", "encounter", "fights", (
        Fixed("15 or 2d6+2, then Enter", "Set the initiative, before the fight"),
        Fixed("Esc", "Go to the attack box"),
        Key("encounter.attack", "A", "Attack this combatant"),
        Key("encounter.down", "D", "Down, fled or dead"),
        Key("encounter.dice", "O", "Own dice, or rolled for"),
        Key("encounter.initiative", "I", "Type the initiative"),
        Key("encounter.roll", "R", "Roll initiative"),
        Key("encounter.share", "T", "Share one turn, or part"),
        Key("encounter.surprise", "U", "Surprised, or not"),
        Key("encounter.later", "L", "Act later: delay this turn, or step in"),
        Key("encounter.earlier_place", "Ctrl+Shift+Up", "Move up"),
        Key("encounter.later_place", "Ctrl+Shift+Down", "Move down"),
        Fixed("{delete}", "Remove from the encounter"),
        Key("encounter.party", "P", "Add the party"),
        Key("encounter.foes", "F", "Add kept foes"),
        Key("encounter.prepared", "B", "Bring in a prepared encounter"),
        Key("encounter.end", "E", "End the encounter"),
    ), letters=True),
    Place("The encounter’s attack box", "encounter", "fights", (
        Fixed("A letter, or Up and Down", "Pick the target"),
        Fixed("Digits, then Enter", "The total or the dice that the box asks for"),
        Fixed("Enter", "Roll everything, or pass the turn after an attack"),
        Fixed("Space", "Roll only as far as the first roll that a player makes"),
        Fixed("{offer.1} to {offer.9}", "Choose an attack or an ability, or take an offer"),
        Fixed("*", "An area effect; again, all the opponents"),
        Fixed("?", "Open the attack in the full wizard"),
        Key("attack.dice", "Alt+T", "Totals, dice, or rolled for"),
        Fixed("-7 or +3, then Enter", "Change the target’s first pool"),
        Fixed("Shift with a letter", "What that letter does in the list, to the target"),
        Fixed("Esc", "Abandon the attack, or go to the list"),
    )),
    Place("A wizard", "wizard", "wizards players-and-paper", (
        Fixed("Enter", "Roll, take the default, or close a finished run"),
        Fixed("Digits, then Enter", "Real dice: every face, or the sum or total that the box asks for; =17 is a total"),
        Fixed("Up and Down", "Another roller’s dice"),
        Fixed("1 to 9", "Pick an option"),
        Key("wizard.correct", "Alt+C", "Correct one roll of the last answer"),
        Key("wizard.rest", "Alt+Enter", "Roll all that is left"),
        Key("wizard.back", "Alt+Left", "Take back this run’s last answer"),
        Key("wizard.setup", "Alt+S", "Open or fold the setup"),
        Fixed("{page.down} and {page.up}", "Open the next row or member of the setup, or the one before"),
        Key("wizard.more", "Alt+M", "More fields"),
        Key("wizard.add_row", "Alt+N", "Add a row"),
        Key("wizard.remove_row", "Alt+Delete", "Remove the open row", "Ctrl+Meta+Backspace"),
        Key("wizard.rule", "Alt+R", "Read the rule"),
        Key("wizard.outcome", "Alt+O", "Rule an outcome"),
        Key("wizard.show", "Alt+P", "Show the board to the players"),
        Key("wizard.title", "Alt+Shift+P", "Give the board a title for the players"),
        Key("wizard.again", "Alt+A", "Run it again"),
    )),
    Place("A wizard or the attack box", "wizard encounter", "", tuple(
        Key(id_, f"Alt+{number}", f"Take offer or attack {number}") for number, id_ in enumerate(OFFERS, 1)
    )),
    Place("Sheet", "sheet", "sheets", (
        Fixed("Arrows, Enter", "Move among the dice, and roll them"),
        Fixed("{second}", "Roll that check in secret"),
        Fixed("Digits, then Enter", "Real dice for that check"),
        Fixed("-7 or +3, then Enter", "Change the first pool; -2 sta changes another pool or a counter"),
        Key("sheet.afflict", "C", "Apply a condition"),
        Key("sheet.choose", "O", "Turn to another character"),
        Key("sheet.edit", "E", "Edit"),
        Fixed("Esc", "Go back to the stat block"),
        Fixed("Clearing a field", "Make it automatic again"),
        Fixed("Clearing a name", "Remove that line of a list"),
    ), letters=True),
    Place("Conditions", "conditions", "playing", (
        Fixed("Letters, Up, Down", "Find a condition"),
        Fixed("Enter", "Apply it"),
        Fixed("{second}", "Read it in full, or edit one of your own"),
        Key("conditions.end", "Delete", "End it on someone", "Ctrl+Backspace"),
        Key("conditions.define", "Insert", "Define a condition of your own", "Ctrl+Meta+N"),
        Fixed("Esc", "Clear the filter"),
    )),
    Place("In play", "", "", (
        Fixed("Enter", "Apply it to someone else"),
        Fixed("{second}", "Read it in full"),
        Fixed("{conditions.end}", "End it on someone"),
        Fixed("Space", "Show its card, with who has it"),
    )),
    Place("Reference", "reference help", "looking-up", (
        Fixed("Letters", "Filter the contents"),
        Fixed("Up, Down, Enter", "Choose an entry and open it, or scroll the book"),
        Fixed("{second}", "Pin or unpin the open entry"),
        Fixed("{keep}", "Keep it on the Screen"),
        Key("reference.back", "Alt+Left", "Go back, here or in the manual"),
        Key("reference.forward", "Alt+Right", "Go forward"),
        Fixed("Backspace", "Go back, once the filter is empty"),
        Fixed("Esc", "Return to where you looked it up from, or else show the contents"),
        Fixed("Tab", "Walk through an entry’s dice, links, house rules and buttons"),
    )),
    Place("Procedures", "procedures", "", (
        Fixed("Letters", "Filter the list"),
        Fixed("Up, Down, Enter", "Choose a procedure and start it"),
        Fixed("{second}", "Read its rule"),
        Fixed("1 to 9", "Start that saved setup"),
        Key("procedures.delete", "Delete", "Delete the saved setup, or end the run set aside", "Ctrl+Backspace"),
    )),
    Place("Notes and the campaign’s tree", "notes tree", "preparing", (
        Key("notes.new", "N", "A new note or, in the tree, a thing of this folder’s kind"),
        Key("notes.write", "E", "Write in it"),
        Key("notes.rename", "R", "Rename it"),
    ), letters=True),
    Place("Notes", "notes", "preparing", (
        Fixed("Esc", "Stop writing"),
        Fixed("Tab, then Enter", "Follow a link, roll dice or tick a task"),
        Key("notes.back", "Backspace", "Back to the note before"),
        Key("notes.find", "O", "Find another in the tree"),
        Fixed("[[", "Complete a name, while writing"),
    ), letters=True),
    Place("The campaign’s tree", "tree", "preparing", (
        Fixed("Up, Down", "Show the thing in the middle"),
        Fixed("Right, Left", "Open a folder, or close it"),
        Fixed("Enter", "Go into it"),
        Key("tree.filter", "/", "Filter; Esc shows everything again"),
        Key("tree.move", "M", "Move to a folder"),
        Key("tree.keep", "W", "Keep it on the Screen"),
        Fixed("{delete}", "Delete it"),
    ), letters=True),
    Place("Preparing an encounter", "prepared", "preparing", (
        Key("prepared.foe", "Alt+N", "Make the foe that does not exist yet"),
    )),
    Place("Tables", "", "", (
        Fixed("Enter", "Roll, or read the dice that were typed"),
        Fixed("Up or Down", "The table before or after"),
        Fixed("Ctrl+V", "Paste a table"),
    )),
    Place("Editing a table", "table", "own-material", (
        Fixed("Enter", "Edit the cell"),
        Key("table.add_row", "Insert", "Add a row", "Ctrl+Meta+N"),
        Key("table.delete_row", "Delete", "Delete the row", "Ctrl+Backspace"),
        Fixed("Ctrl+Enter", "Add or save the table"),
    )),
    Place("Journal", "journal", "journal", (
        Fixed("Any word", "Search; Esc shows everything again"),
        Fixed("Right, Left", "Open an attack’s working, or fold it away"),
        Fixed("{second}", "Correct the event, or take it back"),
        Key("journal.take_back", "Alt+B", "While correcting an event, take it back whole"),
        Fixed("Space", "Reveal the line to the players, or hide it"),
        Fixed("Ctrl+C", "Copy the chosen lines"),
        Fixed("Enter", "Read the line in full"),
    )),
    Place("Timers", "timers", "time", (
        Fixed("10m, then Enter", "Let that much time pass"),
        Fixed("Torch 1h, then Enter",
              "Add a timer; also “Patrol every 30m 1d6”, with “public” last if the players may see it"),
        Fixed("event Market day 21, or go to day 21", "Add an event, or let time pass until a date"),
        Fixed("Down", "Go to the timers"),
        Fixed("Enter on a timer", "Wait for it, restart it, reveal it or hide it"),
        Key("timers.remove", "Delete or Backspace", "Remove the timer", "Backspace or Delete"),
    ), letters=True),
    Place("Tracks", "", "", (
        Fixed("The siege 6, then Enter", "Add a track; also “The siege 6 every 3 days: the walls fall”"),
        Fixed("Down", "Go to the tracks"),
        Fixed("+ or -", "Fill or empty the track by one"),
        Fixed("Enter on a title", "Edit the track, or resume the work"),
        Fixed("{delete}", "Delete the track, or drop the work"),
    )),
    Place("Calendar", "calendar", "time", (
        Fixed("Enter on a day", "Add an event on it, or go to it"),
        Fixed("{page.up} or {page.down}", "The month before or after"),
        Key("calendar.today", "Home", "This month", "T or Home"),
    ), letters=True),
    Place("Dice", "dice", "dice", (
        Fixed("Enter", "Roll, or take the real dice that are typed beside the roll"),
        Fixed("Up and Down", "Step through the favorites"),
        Key("dice.favorite", "Ctrl+D", "Keep this roll as a favorite, or drop it", "Ctrl+S"),
    )),
    Place("Odds", "", "", (
        Fixed("70, then Enter", "Set the field to the value that comes nearest to 70%"),
        Fixed("Up and Down", "Read the exact figure at each value"),
        Fixed("Enter on a value", "Set the field to it"),
        Fixed("Esc", "Stop long work"),
    )),
    Place("The game editor", "editor", "own-game", (
        Fixed("Enter", "The next box; in a table, the next row"),
        Fixed("Down", "In a formula, list the names that it can hold"),
        Key("editor.parts", "Alt+L", "The list of the game’s parts"),
        Key("editor.stats", "Alt+S", "The stats"),
        Key("editor.fight", "Alt+H", "The fight"),
        Key("editor.procedure", "Alt+P", "A new procedure"),
        Key("editor.condition", "Alt+C", "A new condition"),
        Key("editor.page", "Alt+G", "A new page"),
        Key("editor.foe", "Alt+F", "A new foe", "Ctrl+Meta+E"),
        Key("editor.duplicate", "Alt+D", "Duplicate this part", "Ctrl+Meta+U"),
        Key("editor.up", "Alt+Up", "Move this row up, or else this part"),
        Key("editor.down", "Alt+Down", "Move this row down, or else this part"),
        Key("editor.remove", "Alt+Delete", "Remove this row, or else this part", "Ctrl+Meta+Backspace"),
        Key("editor.mistake", "Alt+M", "Go to a mistake"),
        Key("editor.odds", "Alt+O", "The odds"),
        Key("editor.try", "Alt+T", "Try the procedure"),
    )),
)  # fmt: skip

KEYS = {row.id: row for place in PLACES for row in place.rows if isinstance(row, Key)}
PLACE_OF = {row.id: place for place in PLACES for row in place.rows if isinstance(row, Key)}
