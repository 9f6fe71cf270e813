import pytest

from storyteller_screen.storage import campaign_file, saver
from storyteller_screen.storage.campaign_file import CampaignFile
from storyteller_screen.storage.database import FORMAT_VERSION
from storyteller_screen.storage.folders import Folders
from tests.storage.specimen import FIXTURES
from tests.storage.watching import LONG, say


@pytest.fixture(autouse=True)
def patient_closing(monkeypatch):
    monkeypatch.setattr(campaign_file, "CLOSING_PATIENCE", LONG)


@pytest.fixture(scope="session")
def specimens():
    """A campaign file of each format. Copy one before opening it."""
    return {version: FIXTURES / f"format-{version}.storyteller" for version in range(1, FORMAT_VERSION + 1)}


@pytest.fixture
def folders(tmp_path):
    return Folders(tmp_path / "data", tmp_path / "config")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick" / "Salt #1 100%.storyteller"


@pytest.fixture
def opened(folders):
    """Call it to open a campaign file, which is made first if it is not there."""
    files = []

    def open_(path, folders=folders):
        files.append((CampaignFile.open if path.exists() else CampaignFile.create)(path, folders))
        return files[-1]

    yield open_
    for file in files:
        file.close()


@pytest.fixture
def file(opened, path, monkeypatch):
    """An open campaign with one saved line, which retries without delay."""
    monkeypatch.setattr(saver, "LOOK_EVERY", 0.02)
    file = opened(path)
    say(file, "before")
    assert file.flush(LONG)
    return file
