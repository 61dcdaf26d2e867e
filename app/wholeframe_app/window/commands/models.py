"""The Models menu."""

from functools import partial

from wholeframe.inference.cards import ModelCard
from wholeframe_app.window.commands.context import Context
from wholeframe_app.window.commands.registry import command
from wholeframe_app.window.commands.sections import Section


def _announce(context: Context, card: ModelCard) -> None:
    if card.id == context.library.card.id:
        context.banners.mention("model", f"“{card.name}” is saved, and now ranks your photos.")
    else:
        use_it = partial(context.preferences.use_model, card)
        context.banners.mention(
            "model", f"“{card.name}” is saved, but not in use.", Rank_with_it=use_it, OK=lambda: None
        )


@command("models.train", "Learn my taste…", Section.MODELS, keys=["Ctrl+T"])
def train(context: Context) -> None:
    """Teach it your taste, or retrain a core model."""
    from wholeframe_app.window.wizard.wizard import TrainingWizard

    wizard = next((found for found in context.parent.findChildren(TrainingWizard) if found.isVisible()), None)
    if wizard is None:
        wizard = TrainingWizard(context.parent, context.space, context.preferences.use_model)
        wizard.saved.connect(lambda card: _announce(context, card))
        wizard.saved.connect(context.preferences.changed)  # the new model may take the name of the one in use
    wizard.show()
    wizard.activateWindow()


@command("models.manage", "Manage models…", Section.MODELS)
def manage_models(context: Context) -> None:
    from wholeframe_app.window.dialogs.models import ModelsDialog

    ModelsDialog(context.parent, context.library, context.preferences.use_model).open()
