"""What the search box understands: `Search` finds things by their words, and `typed_line` reads orders."""

from storyteller_screen.model.search.campaign_search import Search, entry_document

__all__ = ["Search", "entry_document"]
