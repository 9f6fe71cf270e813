from storyteller_screen.model.characters import characters, pools
from storyteller_screen.model.encounter import corrections
from storyteller_screen.ui.panels.journal import rows


def test_a_row_is_laid_out_again_when_a_correction_changes_only_its_working(sitting, monkeypatch):
    s, drawn, measure = sitting("untitled"), [], rows.measure
    monkeypatch.setattr(rows, "measure", lambda *given: drawn.append(given[1].working) or measure(*given))
    oren = characters.add(s.campaign, "Oren", sheets={"untitled": {"max_health": 30}})
    pools.change(s.campaign, [oren.id], "-20")
    first = corrections.latest(s.campaign)
    pools.change(s.campaign, [oren.id], "-5")
    s.press("F8")
    corrections.correct(s.campaign, first.id, oren.id, amount=2)
    s.settle()
    s.panel("journal").grab()
    assert "28 → 23" in drawn
