"""Pixels for people: pictures for the screen, and figures of results."""
