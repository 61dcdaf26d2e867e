"""The trained heads, the icon and the style sheet."""

from pathlib import Path

FOLDER = Path(__file__).parent
