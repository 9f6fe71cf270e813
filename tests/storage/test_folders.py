import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyteller_screen.storage.folders import Folders, free_path


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("D&D", "D&D"),
        ("../a:b", "a b"),
        ("<img src=x>", "img src=x"),
        ("CON", "_CON"),
        ("com1.txt", "_com1.txt"),
        ("Conan", "Conan"),
        ("Соль и железо", "Соль и железо"),
        ("я" * 5000, "я" * 50),
        (" ... ", "Campaign"),
        ("one\ntwo\0.", "one two"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_name_becomes_a_file_name_that_every_system_takes(tmp_path, name, stem):
    assert free_path(tmp_path / "new", name) == tmp_path / "new" / f"{stem}.storyteller"


def test_a_taken_name_gets_a_number_whatever_its_case(tmp_path):
    (tmp_path / "KEEP.storyteller").touch()
    (tmp_path / "Keep 2.storyteller").touch()
    assert free_path(tmp_path, "Keep").name == "Keep 3.storyteller"


def test_any_name_gives_an_unused_file_in_the_folder(tmp_path):
    @given(st.text(st.characters(exclude_categories=())))
    def check(name):
        path = free_path(tmp_path, name)
        path.touch(exist_ok=False)
        assert (path.parent, path.suffix) == (tmp_path, ".storyteller")

    check()


def test_the_users_folders_carry_the_apps_name():
    folders = Folders.for_user()
    assert folders.campaigns.parent.name == folders.config.name == "storyteller-screen"
