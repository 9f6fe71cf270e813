"""What the benchmarks share."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

FRAME = 16  # milliseconds


class Row(NamedTuple):
    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None


def timed(work: Callable[[], object]) -> float:
    """In milliseconds, by the wall clock."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def busy_and_stolen() -> tuple[int, int]:
    """Clock ticks in which the cores worked, and in which a virtual machine's host kept them waiting. Linux only."""
    if sys.platform != "linux":
        return 0, 0
    user, nice, system, _, _, hard, soft, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system + hard + soft, stolen


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def ms(value: float) -> str:
    return f"{value:.1f} ms" if value < 100 else f"{value:,.0f} ms"


def within_a_frame(what: str, times: Sequence[float]) -> Row:
    slow = percentile(times, 0.95)
    return Row(what, f"{ms(slow)} (median {ms(percentile(times, 0.5))})", "one frame", f"{FRAME} ms", slow <= FRAME)


def ratio(what: str, measured: float, baseline: float, most: float, unit: Callable[[float], str] = ms) -> Row:
    times = measured / baseline
    return Row(what, f"{unit(measured)}, {times:.2f}×", unit(baseline), f"{most:g}×", times <= most)
