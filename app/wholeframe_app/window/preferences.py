"""The library's settings, for a window that has to know when they change."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from wholeframe.inference.cards import ModelCard
from wholeframe.library.library import Library


class Preferences(QObject):
    """Changes the library's settings, and announces it.

    `changed` follows any change, `model_changed` a switch to another model, and `faces_wanted` the switching on of
    faces. None carries anything.
    """

    changed = Signal()
    model_changed = Signal()
    faces_wanted = Signal()

    def __init__(self, owner: QObject, library: Library) -> None:
        super().__init__(owner)
        self.library = library

    def change(self, **values: Any) -> None:
        had_faces = self.library.settings.faces
        self.library.change_settings(**values)
        if self.library.settings.faces and not had_faces:
            self.faces_wanted.emit()
        self.changed.emit()

    def use_model(self, card: ModelCard) -> None:
        self.library.activate(card)
        self.model_changed.emit()
        self.changed.emit()
