"""Names that are imported on first use."""

import ast
import subprocess
import sys
import threading
from functools import partial
from importlib import import_module
from inspect import isfunction
from pathlib import Path
from types import ModuleType

import pytest

import storyteller_screen
from storyteller_screen.lazy_imports import StandIn, on_first_use

_CONTENT_WITH_A_STAND_IN = ("isinstance", "cast", "partial", "add_panel")


@pytest.fixture
def unloaded(tmp_path, monkeypatch):
    (tmp_path / "armoury").mkdir()
    (tmp_path / "armoury" / "__init__.py").touch()
    (tmp_path / "armoury" / "blades.py").write_text("class Sword: ...\ndef hone(edge, by=1): return edge + by\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in "armoury", "armoury.blades":
        sys.modules.pop(name, None)


def test_nothing_is_loaded_until_it_is_used(unloaded):
    with on_first_use():
        from armoury import blades
        from armoury.blades import Sword, hone
    assert "armoury" not in sys.modules
    assert blades.hone(1) == 2
    assert hone(1, by=2) == 3
    assert isinstance(Sword(), Sword)
    assert not isinstance(blades, Sword)


def test_other_threads_and_later_imports_are_ordinary(unloaded):
    found = []

    def load():
        from armoury import blades

        found.append(blades)

    with on_first_use():
        (thread := threading.Thread(target=load)).start()
        thread.join()
    load()
    assert found == [sys.modules["armoury.blades"]] * 2


def _misused(source, stand_ins):
    """Each line that may need more of one of these names than a stand-in can give."""
    nodes = list(ast.walk(ast.parse(source)))
    harmless = []
    for node in nodes:
        match node:
            case ast.Attribute(value=value, attr=name) if not name.startswith("__"):
                harmless.append(value)
            case ast.Call(func=called, args=given):
                harmless += [called, *given * ast.unparse(called).endswith(_CONTENT_WITH_A_STAND_IN)]
                if not ast.unparse(called).endswith("connect"):
                    harmless += [each for each in given if isfunction(stand_ins.get(ast.unparse(each)))]
            case ast.Dict(values=values):
                harmless += [each for each in values if isfunction(stand_ins.get(ast.unparse(each)))]
            case ast.arg(annotation=hint) | ast.AnnAssign(annotation=hint) | ast.FunctionDef(returns=hint) if hint:
                harmless += ast.walk(hint)
    uses = {node for node in nodes if isinstance(node, ast.Name) and node.id in stand_ins}
    return sorted(node.lineno for node in uses - set(harmless))


@pytest.mark.parametrize(
    "line",
    [
        "type(blade) is Sword",
        "{Sword: 1}",
        "isinstance(blade, Sword | str)",
        "issubclass(kind, Sword)",
        "window.findChildren(Sword)",
        "class Sabre(Sword): ...",
        "match blade:\n case Sword(): ...",
        "try: ...\nexcept Sword: ...",
        "Sword.__name__",
        "button.clicked.connect(hone)",
    ],
)
def test_a_use_that_needs_the_real_thing_is_noticed(line):
    assert _misused(line, {"Sword": StandIn, "hone": _misused})


@pytest.mark.needs_qt
def test_each_name_in_the_app_is_one_that_can_be_stood_in_for():
    root, names = Path(storyteller_screen.__file__).parent, 0
    for path in root.rglob("*.py"):
        if "\nwith on_first_use():" not in (source := path.read_text(encoding="utf-8")):
            continue
        parts = path.relative_to(root.parent).with_suffix("").parts
        module = import_module(".".join(parts).removesuffix(".__init__"))
        stand_ins = {name: each.__wrapped__ for name, each in vars(module).copy().items() if isinstance(each, StandIn)}
        names += len(stand_ins)
        assert not _misused(source, stand_ins), path
        for name, real in stand_ins.items():
            assert callable(real) or isinstance(real, ModuleType), (path, name)
            assert path.stem != "__init__" or not path.with_stem(name).exists(), "its own module would replace it"
    assert names


_START = """
import sys
from pathlib import Path
from storyteller_screen import rulebooks
from storyteller_screen.storage.folders import Folders
from storyteller_screen.ui.app import application
from storyteller_screen.ui.app.controller import Controller
app = application.prepare()
controller = Controller(rulebooks.on_demand(), Folders(Path(sys.argv[1]), Path(sys.argv[1])))
controller.start()
print(*sys.modules)
controller.window.close()
"""


@pytest.mark.needs_qt
def test_a_start_loads_only_the_panels_in_sight_and_the_game_being_played(tmp_path):
    start = partial(subprocess.check_output, [sys.executable, "-c", _START, tmp_path], text=True)
    start()  # which makes the example
    loaded = [name.split(".")[1:] for name in start().split() if name.startswith("storyteller_screen.")]
    assert {name[2] for name in loaded if name[:2] == ["ui", "panels"] and name[3:] == ["panel"]} == {
        "screen",
        "journal",
        "dice",
    }
    assert {name[1] for name in loaded if name[0] == "rulebooks" and name[1:]} == {"untitled"}
    assert not [name for name in loaded if name[0] == "exchange" or name[:2] == ["model", "runs"]]
