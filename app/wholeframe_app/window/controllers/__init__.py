"""What takes several parts of the window at once: moving about, opening albums, running jobs."""
