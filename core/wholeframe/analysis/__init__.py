"""One photo in; its detail, faces and crops out."""
