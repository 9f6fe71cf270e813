"""Measures each promise of docs/performance.md beside its baseline, in one run. Arguments name the groups to run."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import frames
import processes
import solving
import with_pictures
import with_vault
from measuring import busy_and_stolen

GROUPS = {
    "start": processes.start,
    "command": processes.odds_command,
    "odds": solving.default_setups,
    "ritual": solving.large_ritual,
    "search": frames.search,
    "actions": frames.actions,
    "fight": frames.fight,
    "screen": frames.screen,
    "editor": frames.game_editor,
    "scale": frames.scale,
    "notes": frames.long_notes,
    "imports": frames.imports,
    "vault": with_vault.vaults,
    "pictures": with_pictures.measure,
    "memory": processes.memory,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(GROUPS):
        print(f"No such group: {', '.join(unknown)}. There are {', '.join(GROUPS)}.", file=sys.stderr)
        return 2
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    compileall.compile_dir(Path(__file__).parents[2] / "storyteller_screen", quiet=1)  # as an install has it
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
    missed, before = False, busy_and_stolen()
    for name in names or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            for row in GROUPS[name](Path(folder)):
                met = {True: "yes", False: "**no**", None: ""}[row.met]
                print(f"| {row.what} | {row.measured} | {row.baseline} | {row.target} | {met} |", flush=True)
                missed |= row.met is False
    busy, stolen = (now - then for now, then in zip(busy_and_stolen(), before, strict=True))
    if stolen:
        print(f"\nThe host withheld {stolen / (busy + stolen):.0%} of the processor time that was wanted.")
    return int(missed)


sys.exit(main(sys.argv[1:]))
