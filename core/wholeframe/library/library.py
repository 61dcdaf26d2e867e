"""Everything that a front end holds open: the catalog, preferences, worker processes and loaded models."""

import threading
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wholeframe import paths
from wholeframe.catalog.albums import Albums
from wholeframe.catalog.catalog import Catalog
from wholeframe.catalog.database import Database
from wholeframe.catalog.export_records import ExportRecords
from wholeframe.catalog.records import Album, Photo
from wholeframe.catalog.thumbnails import ThumbnailCache
from wholeframe.inference.cards import SHIPPED, WEIGHTS_FILE, Model, ModelCard, ShippedModel
from wholeframe.inference.loading import check_finite, load_model
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.library.clocks import shifts_by_album
from wholeframe.library.columns import with_scores
from wholeframe.library.models import ModelStore
from wholeframe.library.settings import change_settings, load_settings
from wholeframe.library.table import PhotoTable
from wholeframe.progress import Progress
from wholeframe.workers import Worker, WorkerPool, core_count

if TYPE_CHECKING:
    from wholeframe.inference.scorer import Scorer


class Library:
    """One user's catalog, and all that works on it. `database.recovered` may hold news for them."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or paths.home()
        self.home.mkdir(parents=True, exist_ok=True)
        self.settings = load_settings(self.home / "settings.json")
        self.database = Database(self.home / "catalog.sqlite")
        self.catalog = Catalog(self.database, f"{zlib.crc32(DEFAULT_TRUNK.heads.read_bytes()):x}")
        self.albums = Albums(self.database)
        self.exports = ExportRecords(self.database)
        self.models = ModelStore(self.home / "models")
        self.card = self._card_of(self.settings.model)
        self.decoders = WorkerPool(min(core_count(), 16), background=True)
        self.text_worker = Worker()
        self._scorer: Scorer | None = None
        self._loaded: dict[str, Model] = {}
        self._scorer_lock, self._model_lock = threading.Lock(), threading.Lock()

    def __enter__(self) -> "Library":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.decoders.close()
        self.text_worker.stop()
        self.database.close()

    def _card_of(self, model_id: str) -> ModelCard:
        return next((card for card in self.models.all() if card.id == model_id), SHIPPED)

    def change_settings(self, **values: Any) -> None:
        before, self.settings = self.settings, change_settings(self.home / "settings.json", **values)
        if before.use_gpu != self.settings.use_gpu:
            self._scorer, self._loaded = None, {}

    @property
    def thumbnails(self) -> ThumbnailCache:
        return ThumbnailCache(Path(self.settings.cache_folder or self.home), self.settings.cache_megabytes * 10**6)

    def photos(self, ids: Sequence[int], card: ModelCard | None = None) -> list[Photo]:
        return with_scores(self.catalog.photos(ids, (card or self.card).id))

    def sheet(self, ids: Sequence[int], album: Album | None = None) -> PhotoTable:
        """Without an album, each photo has the clock shift of the album that it belongs to."""
        photos, embeddings = self.photos(ids), self.catalog.analyses.summaries(ids, embedding_only=True)
        people = self.catalog.people.all()
        if album:
            return PhotoTable(photos, embeddings, album.clock_shifts, people=people)
        return PhotoTable(photos, embeddings, own_shifts=shifts_by_album(photos, self.albums.all()), people=people)

    @property
    def device_name(self) -> str | None:
        """None until the model has been loaded."""
        return self._scorer.backend.name if self._scorer else None

    def scorer(self, progress: Progress) -> "Scorer":
        while not self._scorer_lock.acquire(timeout=0.1):  # another job may be downloading it
            progress.check()
        try:
            while (scorer := self._scorer) is None:
                progress.step("Loading the model")
                from wholeframe.inference.scorer import Scorer

                opened = Scorer.open(use_gpu := self.settings.use_gpu, progress)
                self._scorer = opened if use_gpu == self.settings.use_gpu else None  # changed while it loaded
            return scorer
        finally:
            self._scorer_lock.release()

    def load(self, card: ModelCard, weights: Path) -> Model:
        return load_model(card, weights, lambda: self.scorer(Progress()), self.settings.use_gpu)

    def model(self, card: ModelCard) -> Model:
        if card == SHIPPED:
            return ShippedModel()
        with self._model_lock:
            if card.id not in self._loaded:
                self._loaded[card.id] = self.load(card, self.models.weights(card))
            return self._loaded[card.id]

    def activate(self, card: ModelCard) -> None:
        self.change_settings(model=card.id)
        self.card = card
        self._loaded = {key: model for key, model in self._loaded.items() if key == card.id}

    def import_model(self, folder: Path, name: str | None = None) -> ModelCard:
        self.load(ModelCard.load(folder), folder / WEIGHTS_FILE)
        check_finite(folder / WEIGHTS_FILE)
        return self.add_model(folder, name)

    def add_model(self, folder: Path, name: str | None, move: bool = False) -> ModelCard:
        added = self.models.add(folder, name, move)
        self.card = self._card_of(self.card.id)  # the new one may have taken its name
        return added

    def remove_model(self, card: ModelCard) -> None:
        self.models.remove(card)
        self.catalog.analyses.drop_predictions(card.id)
        if card.id == self.card.id:
            self.activate(SHIPPED)
