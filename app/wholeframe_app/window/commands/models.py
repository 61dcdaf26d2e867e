"""The Models menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe_app.window.commands.registry import command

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
    from wholeframe_app.window.dialogs.models import ModelsDialog

    ModelsDialog(window, window.library, window.use_model).open()
