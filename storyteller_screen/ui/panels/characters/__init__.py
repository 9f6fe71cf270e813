"""What the panels that list characters share."""
