"""`roll`: roll an expression, or add up real dice."""

import json
import random
from argparse import Namespace

from storyteller_screen import dice


def run(args: Namespace) -> None:
    expression = dice.parse(" ".join(args.words))
    if args.faces:
        result = dice.from_faces(expression, dice.read_faces(" ".join(args.faces)))
    else:
        result = dice.roll(expression, random.SystemRandom())
    if args.json:
        facts = {"total": result.total, "faces": result.faces, "passed": result.passed, "working": result.working}
        print(json.dumps(facts | {"label": expression.label, "reading": expression.reading}))
        return
    verdict = "" if result.passed is None else f" {expression.test}: {'success' if result.passed else 'failure'}"
    print(f"{expression.label + ': ' if expression.label else ''}{result.working} = {result.total}{verdict}")
    print(expression.reading)
