"""What is measured as a whole process: starting, the `odds` command and memory."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from measuring import FRAME, Row, ms, ratio

HERE = Path(__file__).parent
ORACLE = [sys.executable, str(HERE / "oracle.py")]


def _at_home(home: Path) -> dict[str, str]:
    return os.environ | {"XDG_DATA_HOME": str(home / "data"), "XDG_CONFIG_HOME": str(home / "config")}


def probe(home: Path, *words: str) -> tuple[float, int]:
    """Milliseconds from launch until the probe is ready, and the figure that it prints."""
    environment = _at_home(home)
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, HERE / "probe.py", *words], env=environment, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout
        resident = int(child.stdout.readline())
        return 1000 * (time.perf_counter() - began), resident


def _on_linux(what: str) -> Row | None:
    """Elsewhere the app's folders cannot be pointed away from the user's own."""
    return None if sys.platform == "linux" else Row(what, "measured on Linux only")


def start(folder: Path) -> Iterator[Row]:
    what = "Start to every panel filled, example campaign"
    if skipped := _on_linux(what):
        yield skipped
        return
    probe(folder, "app", "painted")
    kinds = (("app", "framed"), ("app", "painted"), ("bare", "painted"))
    framed, app, bare = map(median, zip(*([probe(folder, *k)[0] for k in kinds] for _ in range(11)), strict=True))
    yield ratio("Start to the first painted frame", framed, bare, 1.7)
    yield ratio(what, app, bare, 2.5)
    command = [sys.executable, str(HERE / "phases.py")]
    runs = [json.loads(subprocess.check_output(command, env=_at_home(folder))) for _ in range(7)]
    for phase in runs[0]:
        yield Row(f"… of which {phase}", ms(median(run[phase] for run in runs)))
    pause = median(probe(folder, "app", "paused")[1] / 1000 for _ in range(3))
    yield Row(
        "The longest pause while plots, search and other games load",
        ms(pause),
        "one frame",
        f"{FRAME} ms",
        pause <= FRAME,
    )
    first = median(probe(folder / str(place), "app", "painted")[0] for place in range(5))
    yield Row("The very first start, which also makes the example", f"{ms(first)}, {first / bare:.2f}×", ms(bare))


def memory(folder: Path) -> Iterator[Row]:
    what = "Memory with a plot open"
    yield _on_linux(what) or ratio(
        what,
        probe(folder, "app", "plotted")[1],
        probe(folder, "bare", "plotted")[1],
        1.5,
        lambda n: f"{n / 2**20:.0f} MiB",
    )


def _run(command: list[str], times: int) -> tuple[float, object]:
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        printed = subprocess.run(command, capture_output=True, check=True).stdout
        taken.append(1000 * (time.perf_counter() - began))
    return median(taken), json.loads(printed)["outcomes"]


def odds_command(folder: Path) -> Iterator[Row]:
    program = shutil.which("storyteller-screen", path=Path(sys.executable).parent)
    assert program
    ritual = ["multiverse.ritual", "dice=1d20+3", "total_cost=400", "minimum_roll=10", "failure_threshold=10"]
    cases = {f"`odds {dice}`": ([dice], [dice]) for dice in ("300d6", "40d100", "60d20")}
    cases["`odds` of a ritual of cost 400"] = (ritual, ["400", "10", "10"])
    gains = []
    for what, (ours, theirs) in cases.items():
        (mine, answer), (baseline, expected) = _run([program, "odds", "--json", *ours], 9), _run([*ORACLE, *theirs], 3)
        assert answer == expected, what
        gains.append(baseline / mine)
        yield Row(what, f"{ms(mine)}, {gains[-1]:.1f}× faster", ms(baseline))
    gain = geometric_mean(gains)
    yield Row("Those four, geometric mean", f"{gain:.1f}× faster", "icepool 2.1.3", "5× faster", gain >= 5)
