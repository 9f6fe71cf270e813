"""What can be done to a run as a whole: go back, overrule it, show it, set it aside, end it or run it again."""

from functools import partial

from PySide6.QtWidgets import QWidget

from storyteller_screen.model.campaign.records import Run
from storyteller_screen.model.runs import last_answer, runs
from storyteller_screen.model.runs.view import RunView
from storyteller_screen.rules.errors import Refusal
from storyteller_screen.ui.keys.keymap import first_key, key_name
from storyteller_screen.ui.shell.window_context import WindowContext
from storyteller_screen.ui.widgets.buttons import Action, Chip, ChipRow, pop_menu
from storyteller_screen.ui.widgets.dialogs import ask_text


def toggle_shown(context: WindowContext, run_id: str) -> None:
    runs.toggle_shown(context.campaign, run_id)
    if context.campaign.need(Run, run_id).shown and not context.players_watching:
        context.tell(f"The players’ window is closed. {key_name('Players’ window')} opens it, with this board.")


class Footer(ChipRow):
    def __init__(self, context: WindowContext, run_id: str, prompt: QWidget) -> None:
        """The menu of outcomes opens over `prompt`."""
        super().__init__()
        self._context, self._campaign, self._run_id, self._prompt = context, context.campaign, run_id, prompt
        self._back = partial(last_answer.take_back, context.campaign, run_id)
        self._toggle_shown = partial(toggle_shown, context, run_id)

    @property
    def keys(self) -> dict[str, Action]:
        return {
            "wizard.back": self._back,
            "wizard.outcome": self._offer_outcomes,
            "wizard.show": self._toggle_shown,
            "wizard.title": self._ask_public_title,
            "wizard.again": self._again,
        }

    def show_run(self, now: RunView, *, cramped: bool) -> None:
        campaign, run = self._campaign, now.run
        undecided = not (now.state.outcome or now.over) and len(now.procedure.outcomes_of(now.setup)) > 1
        shown = "✓ Shown to players" if self._context.players_watching else "✓ Waits for their window"
        chips = {
            Chip("‹ Back", self._back, "quiet", first_key("wizard.back")): run.begun,
            Chip(
                "Overrule…" if cramped else "Rule an outcome…",
                self._offer_outcomes,
                "quiet",
                first_key("wizard.outcome"),
            ): undecided,
            Chip("Odds…", partial(self._context.open, f"odds:{run.id}"), "quiet"): now.procedure.odds,
            Chip(
                shown if run.shown else "Show to players", self._toggle_shown, "quiet", first_key("wizard.show")
            ): True,
            Chip("Their title…", self._ask_public_title, "quiet", first_key("wizard.title")): run.shown and not cramped,
            Chip("Set aside", partial(runs.set_aside, campaign, run.id, True), "quiet"): not now.over,
            Chip("End", partial(runs.close, campaign, run.id), "quiet"): not now.over,
        }
        self.show_chips([chip for chip, offered in chips.items() if offered])

    def _ask_public_title(self) -> None:
        run = self._campaign.need(Run, self._run_id)
        set_title = partial(runs.set_public_title, self._campaign, run.id)
        ask_text(self._context.window, "The title that players see", "Save", set_title, run.public_title or run.title)

    def _offer_outcomes(self) -> None:
        now = runs.view_of(self._campaign, self._run_id)
        overrule = partial(runs.overrule, self._campaign, self._run_id)
        items = [(each.label, partial(overrule, each.id)) for each in now.procedure.outcomes_of(now.setup)]
        pop_menu(self._prompt, items, self._prompt.mapToGlobal(self._prompt.rect().topLeft()))

    def _again(self) -> None:
        if not runs.view_of(self._campaign, self._run_id).over:
            raise Refusal("Finish or end this run first.")
        runs.again(self._campaign, self._run_id)
