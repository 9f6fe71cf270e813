"""Keeping a wizard's odds in step with its run, without ever holding up an answer."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from storyteller_screen.model.runs.view import RunView
from storyteller_screen.model.text.faults import on_fault
from storyteller_screen.ui.widgets.buttons import Button
from storyteller_screen.ui.widgets.layouts import row
from storyteller_screen.ui.widgets.right_of_way import PAINTING
from storyteller_screen.ui.widgets.text import Label
from storyteller_screen.ui.widgets.timing import timer
from storyteller_screen.ui.wizard.forecast import Forecast, forecaster, rolls_forecaster
from storyteller_screen.ui.worker import Job, Worker

_QUICK = 0.003  # seconds
_PATIENCE = 200  # milliseconds before slow odds show their progress


class OddsFollower(QWidget):
    """It holds the latest forecast. All that is ever seen of it is a bar and a Stop button, while the odds are slow."""

    def __init__(self, worker: Worker, arrived: Callable[[], object]) -> None:
        super().__init__()
        self.forecast = Forecast()
        self._worker, self._arrived = worker, arrived
        self._job: Job[Forecast] | None = None
        self._meanwhile: Job[Forecast] | None = None
        self._were_slow = False  # if so, the answer is painted first and the odds follow
        self._patience = timer(self, _PATIENCE, self._lose_patience)
        self._now: RunView | None = None
        self._said, self._bar = Label(tone="faint"), QProgressBar()
        self._bar.setRange(0, 0)
        self._bar.setTextVisible(False)
        self.button = Button("", self.pause_or_resume, "link")
        self.setLayout(row(self._said, (self._bar, 100), self.button, None))

    @property
    def waiting(self) -> bool:
        return self._job is not None and self._job.wanted

    def ask(self, now: RunView) -> None:
        self.stop()
        self._now, self.forecast = now, Forecast()
        delay = PAINTING if self._were_slow else 0
        with on_fault(self._take_trouble):
            self._job = self._worker.submit(forecaster(now), self._take, self._take_trouble, delay)
            self._patience.start()

    def hurry(self) -> None:
        """Quick odds are worth a moment's wait, which saves painting a blank first."""
        if self._job and not self._were_slow:
            self._worker.hurry(self._job)

    def stop(self) -> None:
        for job in filter(None, (self._job, self._meanwhile)):
            job.cancel()
        self._patience.stop()
        self.hide()

    def pause_or_resume(self) -> None:
        if self.waiting:
            self.stop()
        elif self._now:
            self.ask(self._now)
        self._show_progress()

    def _lose_patience(self) -> None:
        """Each roll's own chance need not wait for the rest."""
        self._show_progress()
        if self._now:
            self._meanwhile = self._worker.submit(rolls_forecaster(self._now), self._take_meanwhile, self._take_trouble)

    def _take_meanwhile(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self._arrived()

    def _show_progress(self) -> None:
        self._said.setText("Working out the odds" if self.waiting else "The odds were stopped.")
        self.button.set_text("Stop (Esc)" if self.waiting else "Go on")
        self._bar.setVisible(self.waiting)
        self.show()

    def _take(self, forecast: Forecast) -> None:
        self.stop()
        self._were_slow = self._job is not None and self._job.took > _QUICK
        self.forecast = forecast
        self._arrived()

    def _take_trouble(self, trouble: str) -> None:
        self._take(Forecast(trouble=trouble))
