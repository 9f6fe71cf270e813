"""Importing pyqtgraph a few modules at a time."""

from importlib import import_module

from storyteller_screen.ui.sliced_loading import Loading

# PySide makes a class when it is first named, and pyqtgraph names all of these at one go.
_QT_MODULES = ("PySide6.QtCore", "PySide6.QtGui", "PySide6.QtWidgets")


def _load_pyqtgraph() -> None:
    for module in map(import_module, _QT_MODULES):
        for name in dir(module):
            _PYQTGRAPH.give_way()
            getattr(module, name)
    import_module("pyqtgraph")


_NUMPY = Loading(lambda: import_module("numpy"), ("numpy",))
_PYQTGRAPH = Loading(_load_pyqtgraph, ("pyqtgraph",), patience=5)  # it touches Qt, so never beside the window's thread


def load_more() -> bool:
    """False if there was nothing left to load."""
    if loading := next((each for each in (_NUMPY, _PYQTGRAPH) if not each.done), None):
        loading.step()
    return bool(loading)
