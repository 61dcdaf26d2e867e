"""The user's trained models: listed, switched, exported, imported and removed."""

import logging
import shutil
import uuid
from dataclasses import replace
from pathlib import Path

from wholeframe.errors import UsageError, WholeframeError
from wholeframe.files import flush
from wholeframe.inference.cards import SHIPPED, WEIGHTS_FILE, ModelCard

LEARNT_FILE = "learnt-from.txt"  # photos' fingerprints, which are never exported


def check_name(name: str) -> str:
    name = name.strip()
    if not name or not name.isprintable() or name.casefold() == SHIPPED.name:
        raise UsageError(f"A model needs a name of printable characters other than “{SHIPPED.name}”.")
    return name


class ModelStore:
    """A folder with one subfolder for each trained model, named by the model's id."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(exist_ok=True)

    def weights(self, card: ModelCard) -> Path:
        return self._folder / card.id / WEIGHTS_FILE

    def learnt_from(self, card: ModelCard) -> set[str]:
        """The fingerprints of its training photos, if it was trained here."""
        record = self._folder / card.id / LEARNT_FILE
        return set(record.read_text().split()) if record.exists() else set()

    def all(self) -> list[ModelCard]:
        cards = []
        for folder in self._folder.glob("[!.]*"):
            try:
                cards.append(replace(ModelCard.load(folder), id=folder.name))
            except WholeframeError as error:
                logging.getLogger(__name__).warning("%s", error)
        return [SHIPPED, *sorted(cards, key=lambda card: (card.created, card.name))]

    def named(self, name: str) -> ModelCard:
        cards = self.all()
        for card in cards:
            if card.name == name.strip():
                return card
        raise UsageError(f"There is no model “{name}”. There are: {', '.join(card.name for card in cards)}.")

    def add(self, source: Path, name: str | None = None, move: bool = False) -> ModelCard:
        """A model that had the name is kept under a numbered one."""
        card = ModelCard.load(source)
        card = replace(card, id=uuid.uuid4().hex[:12], name=check_name(name or card.name))
        draft = self._folder / f".{card.id}"
        draft.mkdir()
        try:
            (shutil.move if move else shutil.copyfile)(source / WEIGHTS_FILE, draft / WEIGHTS_FILE)
            flush(draft / WEIGHTS_FILE)
            card.save(draft)
            if move and (source / LEARNT_FILE).exists():
                shutil.copyfile(source / LEARNT_FILE, draft / LEARNT_FILE)
            others = {other.name: other for other in self.all()}
            if earlier := others.get(card.name):
                names = (f"{card.name} (earlier {number})" for number in range(1, len(others) + 2))
                free_name = next(name for name in names if name not in others)
                replace(earlier, name=free_name).save(self._folder / earlier.id)
            draft.rename(self._folder / card.id)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return card

    def export(self, card: ModelCard, target: Path) -> None:
        if card == SHIPPED:
            raise UsageError("The default model comes with Wholeframe and need not be exported.")
        if target.exists() and (target.is_file() or any(target.iterdir())):
            raise UsageError(f"{target} is not empty. Give a new folder.")
        target.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.weights(card), target / WEIGHTS_FILE)
        card.save(target)  # last, so that a folder with a card is whole

    def remove(self, card: ModelCard) -> None:
        if card == SHIPPED:
            raise UsageError("The default model cannot be removed.")
        shutil.rmtree(self._folder / card.id)
