"""Caption, keywords, creator and copyright."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QCompleter, QFormLayout, QLineEdit, QWidget

from wholeframe.catalog.records import Photo
from wholeframe.library.describing import LONGEST_TEXT, TEXTS, Description, in_use, shared_keywords, split_keywords
from wholeframe.wording import counted
from wholeframe_app.window.dialogs.base import FormDialog
from wholeframe_app.window.parts.controls import label, named

DIFFERS = "These differ. Type to replace them all."


class _WordCompleter(QCompleter):
    """Completes the word after the last comma."""

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].lstrip() or "\0"]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        edit = self.widget()
        assert isinstance(edit, QLineEdit)
        before, comma, _ = edit.text().rpartition(",")
        return f"{before}{comma} {index.data()}".lstrip()


def word_fields(form: QFormLayout, known: Sequence[Photo]) -> dict[str, QLineEdit]:
    """Adds a row for each mark, which completes from what the `known` photos have."""
    fields = {}
    for name in ("caption", "keywords", "creator", "copyright"):
        fields[name] = edit = named(QLineEdit(), name.title())
        completer = (_WordCompleter if name == "keywords" else QCompleter)(in_use(known, name), edit)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        edit.setCompleter(completer)
        if name != "keywords":
            edit.setMaxLength(LONGEST_TEXT)
        form.addRow(name.title(), edit)
    fields["keywords"].setPlaceholderText("With commas between them")
    return fields


class DescribeDialog(FormDialog):
    """Shows what some photos have in common, and hands `apply` only what the user changed."""

    def __init__(
        self, parent: QWidget, photos: Sequence[Photo], known: Sequence[Photo], apply: Callable[[Description], None]
    ) -> None:
        super().__init__(parent, f"Describe {photos[0].name if len(photos) == 1 else counted(len(photos), 'photo')}")
        self._apply, self._shared = apply, shared_keywords(photos)
        self.fields = word_fields(self.form, known)
        self.fields["keywords"].setText(", ".join(self._shared))
        for name in TEXTS:
            values = {getattr(photo, name) or "" for photo in photos}
            self.fields[name].setPlaceholderText(DIFFERS * (len(values) > 1))
            self.fields[name].setText(values.pop() if len(values) == 1 else "")
        self.fields["caption"].setFocus()
        self._edited: set[str] = set()
        for name, edit in self.fields.items():
            edit.textChanged.connect(lambda _, name=name: self._edited.add(name))
        if any(len(photo.keywords) > len(self._shared) for photo in photos):
            self.form.addRow("", label("Keywords that only some of these photos have stay as they are.", "faint"))

    def accept(self) -> None:
        texts = {name: self.fields[name].text() for name in TEXTS if name in self._edited}
        typed = split_keywords(self.fields["keywords"].text())
        # Another program's keyword may hold a comma. It stays whole while all its parts do.
        kept = [word for word in self._shared if set(split_keywords(word)) <= set(typed)]
        parts = {part for word in kept for part in split_keywords(word)}
        added = [word[:LONGEST_TEXT] for word in typed if word not in parts]
        self._apply(
            Description(**texts, add_keywords=added, remove_keywords=[one for one in self._shared if one not in kept])
        )
        super().accept()
