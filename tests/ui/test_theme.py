import pytest

from storyteller_screen.ui.theme import THEMES


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", THEMES)
def test_every_ink_has_a_contrast_of_four_and_a_half_on_every_ground(name):
    inks = ("plain", "faint", "accent", "good", "bad")
    grounds = ("window", "panel", "raised", "field", "lit", "alarm")
    for pair in [("on_accent", "accent"), *((ink, ground) for ink in inks for ground in grounds)]:
        darker, lighter = sorted(luminance(getattr(THEMES[name], each)) for each in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
