"""What a user does at once: albums, marks, undo and models."""
