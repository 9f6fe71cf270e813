"""Painting the pieces of a board."""
