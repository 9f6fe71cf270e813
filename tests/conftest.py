import os

import pytest
from hypothesis import settings

from tests.evening import Evening

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture
def evening():
    """Call it with rulebook ids for an empty campaign in memory; the first is the one being played."""
    made = []

    def make(*rulebook_ids):
        made.append(Evening(*rulebook_ids))
        return made[-1]

    yield make
    for each in made:
        each.close()
