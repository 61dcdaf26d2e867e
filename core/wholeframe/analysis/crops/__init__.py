"""Crop suggestions, and what a transform does to a composition."""
