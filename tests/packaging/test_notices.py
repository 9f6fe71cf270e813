"""packaging/notices/ against the releases that it describes."""

import importlib
import json
import re
import tomllib
from importlib.metadata import distribution

import pytest


@pytest.fixture
def root(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "packaging")
    return pytestconfig.rootpath


@pytest.mark.parametrize("library", ["PySide6-Essentials", "python-calamine"])
def test_the_notices_are_for_the_pinned_release(root, library):
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = " ".join(project["dependencies"] + project["optional-dependencies"]["build"])
    covered = importlib.import_module("licence_texts").version_in(root / "packaging/notices" / f"{library.lower()}.txt")
    assert re.findall(rf"{library}==([\d.]+)", wanted) == [covered]


def test_every_crate_in_the_installed_calamine_is_credited(root):
    (bill,) = (file for file in distribution("python-calamine").files if file.name == "python-calamine.cyclonedx.json")
    crates = json.loads(bill.read_text("utf-8"))["components"]
    linked = {(crate["name"], crate["version"]) for crate in crates if crate["scope"] == "required"}
    notices = (root / "packaging/notices/python-calamine.txt").read_text("utf-8")
    assert len(linked) > 20 and not linked - set(re.findall(r"(?m)^(\S+) (\S+) \(", notices))


def test_each_is_shipped_beside_its_librarys_own_licence(root, tmp_path):
    importlib.import_module("licence_texts").collect(tmp_path / "licences", [])
    for library, embedded in {"Qt": "HarfBuzz", "python?calamine": "quick-xml", "msgspec": "Ulf Adams"}.items():
        (notices,) = tmp_path.glob(f"licences/{library}-*/THIRD-PARTY.txt")
        assert embedded in notices.read_text("utf-8") and len(list(notices.parent.iterdir())) > 1
