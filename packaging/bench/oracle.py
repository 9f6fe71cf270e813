"""The baseline for odds: icepool, as a process that prints what the `odds` command prints.

usage: oracle.py COUNTdSIDES, or oracle.py COST MINIMUM THRESHOLD for a ritual rolled with 1d20+3
"""

import json
import sys

import icepool

if len(sys.argv) == 2:
    count, sides = map(int, sys.argv[1].split("d"))
    die = count @ icepool.d(sides)
else:
    cost, minimum, threshold = map(int, sys.argv[1:])

    def step(progress: int, failures: int, roll: int) -> tuple[int, int]:
        if progress >= cost or failures > threshold:
            return progress, failures
        return (min(cost, progress + roll), failures) if roll >= minimum else (progress, failures + 1)

    ends = icepool.Die([(0, 0)]).map(
        lambda state, roll: step(state[0], state[1], roll),
        icepool.d20 + 3,
        star=False,
        repeat=cost // minimum + threshold + 1,
    )
    die = ends.map(lambda state: "complete" if state[0] >= cost else "failed", star=False)
print(json.dumps({"outcomes": {outcome: str(die.probability(outcome)) for outcome in die.outcomes()}}))
