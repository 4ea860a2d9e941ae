"""Loaded by Schemathesis. Made-up ids only ever reach a 404, so most are swapped for real ones."""

import json
import os
import random

import schemathesis

TOURNAMENTS = json.loads(os.environ["REAL_IDS"])
ENTRANT_FIELDS = ("entrant", "first", "second")
dice = random.Random(1)


@schemathesis.hook
def before_call(context, case, kwargs):
    if dice.random() < 0.1:
        return
    real = dice.choice(TOURNAMENTS)
    for name in set(case.path_parameters or ()) & set(real):
        case.path_parameters[name] = dice.choice(real[name])
    for name, value in case.body.items() if isinstance(case.body, dict) else ():
        if name in ENTRANT_FIELDS and type(value) is int:
            case.body[name] = dice.choice(real["entrant_id"])
        elif name == "entrants" and isinstance(value, list):
            case.body[name] = [dice.choice(real["entrant_id"]) for _ in value]
