"""Everything a user can do, each declared once with its id, title, keys, menu and enabling condition."""
