"""The Models and Help menus."""

from __future__ import annotations

from typing import TYPE_CHECKING

import wholeframe
from wholeframe_app.logs import log_folder
from wholeframe_app.window.commands.files import open_folder
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.dialogs import KeysDialog
from wholeframe_app.window.widgets import message

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


@command("Models", "Train a model…", "Ctrl+T", needs_photos=False)
def train(window: MainWindow) -> None:
    """Teach it your taste, or retrain a core model."""
    from wholeframe_app.window.wizard.wizard import TrainingWizard

    wizard = next((found for found in window.findChildren(TrainingWizard) if found.isVisible()), None)
    (wizard or TrainingWizard(window, window.space, window.use_model)).show()


@command("Models", "Switch, export or remove…", needs_photos=False)
def manage_models(window: MainWindow) -> None:
    from wholeframe_app.window.models_dialog import ModelsDialog

    ModelsDialog(window, window.library, window.use_model).open()


@command("Help", "Keys", "?", "F1", needs_photos=False)
def keys(window: MainWindow) -> None:
    KeysDialog(window).show()


@command("Help", "Show the log folder", needs_photos=False)
def show_logs(window: MainWindow) -> None:
    open_folder(log_folder())


@command("Help", "About Wholeframe", needs_photos=False)
def about(window: MainWindow) -> None:
    text = (
        f"Wholeframe {wholeframe.__version__}\n\nA local photo culler that judges the whole frame, after Mai, Jin and "
        "Liu's “Composition-preserving Deep Photo Aesthetics Assessment” (CVPR 2016).\n\nYour photos never leave "
        "this computer. Free software under the GNU General Public License, version 3 or later, with no warranty."
    )
    message(window, "About Wholeframe", text)
