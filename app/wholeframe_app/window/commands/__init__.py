"""Everything a user can do, each declared once with its menu, keys and help."""
