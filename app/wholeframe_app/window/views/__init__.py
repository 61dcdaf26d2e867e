"""The ways of looking at photos, which fill the middle of the window."""
