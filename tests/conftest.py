import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings

from storyteller_screen.model.text.faults import LOG
from tests.evening import Evening

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where Qt's offscreen platform does not look for the system's fonts, and warns that it has none
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")

NOT_BELOW_UI = ("ui", "packaging", "test_real_window.py", "commands/test_print.py")


def pytest_addoption(parser, pluginmanager):
    parser.addoption("--below-ui", action="store_true", help="only the tests of the layers below ui/, which need no Qt")
    if not pluginmanager.has_plugin("pytest-qt"):
        for name in ("qt_api", "qt_log_level_fail", "qt_log_ignore"):
            parser.addini(name, "a setting of pytest-qt, which is not installed")


def pytest_ignore_collect(collection_path, config):
    left_out = any(collection_path.is_relative_to(Path(__file__).parent / each) for each in NOT_BELOW_UI)
    return (left_out and config.getoption("below_ui")) or None


def pytest_runtest_setup(item):
    if item.get_closest_marker("needs_qt") and item.config.getoption("below_ui"):
        pytest.skip("needs Qt")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_qt: for a test that needs Qt among others that do not")


@pytest.fixture(scope="session")
def qapp_cls():
    from storyteller_screen.ui.app.application import Application

    return Application


@pytest.fixture(autouse=True)
def faults():
    """What placeholders stood in for. It fails the test, unless the test expects it and clears this list."""
    caught, handler = [], logging.Handler()
    handler.emit = lambda record: caught.append(handler.format(record))
    LOG.addHandler(handler)
    yield caught
    LOG.removeHandler(handler)
    assert not caught, caught[0]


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
