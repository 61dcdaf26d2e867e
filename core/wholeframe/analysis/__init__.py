"""One photo in; its scores, faces and crops out."""
