"""Small dialogs. None blocks the event loop: each calls back, and stays open if the callback is refused."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from storyteller_screen.ui.theme import px
from storyteller_screen.ui.widgets.buttons import Action, Button
from storyteller_screen.ui.widgets.inputs import LineEdit
from storyteller_screen.ui.widgets.keys import is_enter
from storyteller_screen.ui.widgets.layouts import Part, column, row
from storyteller_screen.ui.widgets.notices import attempt
from storyteller_screen.ui.widgets.speech import announce
from storyteller_screen.ui.widgets.text import Label, set_title, shortened


class Dialog(QDialog):
    """Enter takes the first of the choices, and Escape none."""

    unsaved = None  # its fields change nothing until a choice is taken

    def __init__(self, parent: QWidget | None, title: str, *, width: int = 420) -> None:
        super().__init__(parent)
        set_title(self, title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(min(px(width), self.screen().availableGeometry().width() - 40))
        self.buttons: list[Button] = []
        self.notice = Label(wrap=True)
        self.notice.hide()

    def present(self, body: Sequence[Part], choices: Sequence[tuple[str, Action]], cancel: str = "Cancel") -> None:
        self.buttons = [
            Button(text, self._closing(action), "plain" if place else "primary")
            for place, (text, action) in enumerate(choices)
        ]
        heading = Label(self.windowTitle(), look="title")
        buttons = row(None, *self.buttons, Button(cancel, self.reject))
        self.setLayout(column(heading, *body, self.notice, buttons, gap=10, margin=16))
        self.open()

    def enlarge(self, height: int) -> None:
        """As tall as that, if the window is."""
        self.resize(self.width(), min(px(height), self.parentWidget().window().height() - 60))

    def _closing(self, action: Action) -> Action:
        def act() -> None:
            if attempt(self, action):
                self.accept()

        return act

    def show_notice(self, text: str, tone: str) -> None:
        self.notice.say(shortened(text, 400), tone)
        self.notice.show()
        announce(self.notice.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.buttons:
            self.buttons[0].click()
        else:
            super().keyPressEvent(event)


def ask(parent: QWidget | None, title: str, text: str, choices: Sequence[tuple[str, Action]]) -> Dialog:
    dialog = Dialog(parent, title)
    dialog.present([Label(shortened(text, 600), wrap=True)], choices)
    announce(f"{title}\n{shortened(text, 600)}")
    return dialog


def ask_text(parent: QWidget, title: str, button: str, then: Callable[[str], object], text: str = "") -> Dialog:
    dialog, field = Dialog(parent, title), LineEdit(title)
    field.setText(text)
    field.selectAll()
    dialog.present([field], [(button, lambda: then(field.text()))])
    field.setFocus()
    return dialog


def ask_file(
    parent: QWidget, title: str, filters: str, then: Callable[[Path], object], start: Path | None = None
) -> QFileDialog:
    """A file to read. `start` is a folder."""
    dialog = _file_dialog(parent, title, filters, then, start or Path.home())
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> QFileDialog:
    dialog = _file_dialog(parent, title, "", then, Path.home())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()
    return dialog


def ask_save(parent: QWidget, title: str, filters: str, then: Callable[[Path], object], start: Path) -> QFileDialog:
    """A file to write. `start` is the suggested path, whose suffix is added to a name that has none."""
    dialog = _file_dialog(parent, title, filters, then, start.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(start.suffix.lstrip("."))
    dialog.selectFile(start.name)
    dialog.open()
    return dialog


def _file_dialog(
    parent: QWidget, title: str, filters: str, then: Callable[[Path], object], folder: Path
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda chosen: attempt(parent, lambda: then(Path(chosen))))
    return dialog
