"""The Models menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wholeframe.inference.cards import ModelCard
from wholeframe_app.window.commands.registry import command

if TYPE_CHECKING:
    from wholeframe_app.window.main_window import MainWindow


def _announce(window: MainWindow, card: ModelCard) -> None:
    if card.id == window.library.card.id:
        window.banners.mention("model", f"“{card.name}” is saved, and now ranks your photos.")
    else:
        text = f"“{card.name}” is saved, but not in use."
        window.banners.mention("model", text, Rank_with_it=lambda: window.use_model(card), OK=lambda: None)
    window.status.refresh()


@command("Models", "Train a model…", "Ctrl+T", needs_photos=False)
def train(window: MainWindow) -> None:
    """Teach it your taste, or retrain a core model."""
    from wholeframe_app.window.wizard.wizard import TrainingWizard

    wizard = next((found for found in window.findChildren(TrainingWizard) if found.isVisible()), None)
    if wizard is None:
        wizard = TrainingWizard(window, window.space, window.use_model)
        wizard.saved.connect(lambda card: _announce(window, card))
    wizard.show()
    wizard.activateWindow()


@command("Models", "Manage models…", needs_photos=False)
def manage_models(window: MainWindow) -> None:
    from wholeframe_app.window.dialogs.models import ModelsDialog

    ModelsDialog(window, window.library, window.use_model).open()
