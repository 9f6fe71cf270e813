"""The frame around the panels: docks, layouts, bars, menus and the campaign files."""
