"""From cards to checked copies. It knows files, and nothing of the catalog."""
