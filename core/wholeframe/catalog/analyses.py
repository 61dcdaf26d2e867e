"""What was measured in each photo: signals, faces, features and each model's predictions."""

import json
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, Table, and_, bindparam, delete, func, insert, or_, select, update

from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.events import Change, Events
from wholeframe.catalog.records import Photo
from wholeframe.catalog.schema import MEASURED, faces, features, files, photos, predictions, signals
from wholeframe.fields import Analyser
from wholeframe.geometry import Box
from wholeframe.signals import ANALYSERS, EMBEDDING_WIDTH, FACES, TRUNK, Face, Prediction, signals_of

_OF_ITS_PRESENT_FILES = and_(signals.c.photo_id == photos.c.id, signals.c.stamp == photos.c.stamp)


class Analysis(NamedTuple):
    """What some of the analysers made of one photo."""

    photo: Photo
    facts: dict[str, Any]  # what the decoder knows better than the header
    signals: dict[Analyser, dict[str, Any]]
    faces: Sequence[Face] = ()  # counts only where the face analyser ran
    summary: np.ndarray | None = None  # None where the trunk did not run
    predictions: Mapping[str, Prediction] = {}  # by model
    identities: Sequence[np.ndarray | None] = ()  # each face's embedding


class Due(NamedTuple):
    """What a photo lacks."""

    analysers: frozenset[Analyser]
    predicted: bool
    faces_seen: bool  # by any version of the face analyser


def _upsert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(table).prefix_with("OR REPLACE"), rows)


def _prediction_row(photo_id: int, model: str, prediction: Prediction) -> dict[str, Any]:
    return {name: getattr(prediction, name) for name in signals_of(TRUNK)} | {
        "photo_id": photo_id,
        "model": model,
        "subnets_json": json.dumps([round(value, 6) for value in prediction.subnets]),
        "scenes_json": json.dumps([round(value, 6) for value in prediction.scenes]),
    }


def _face_rows(analysis: Analysis) -> list[dict[str, Any]]:
    embeddings = (None if identity is None else identity.tobytes() for identity in analysis.identities)
    return [
        face._asdict() | {"photo_id": analysis.photo.id, "number": number, "embedding": embedding}
        for number, (face, embedding) in enumerate(zip_longest(analysis.faces, embeddings))
    ]


def copy_analyses(connection: Connection, sources: Mapping[int, int]) -> None:
    """Give each new photo what was measured in its source, whose files were the same."""
    for table in MEASURED if sources else ():
        rest = [column for column in table.c if column.name != "photo_id"]
        rows = select(bindparam("new"), *rest).where(table.c.photo_id == bindparam("source"))
        statement = insert(table).from_select([table.c.photo_id, *rest], rows)
        connection.execute(statement, [{"new": new, "source": source} for new, source in sources.items()])


class Analyses:
    """A cache. What was measured in other files, or by another version of its analyser, counts as absent."""

    def __init__(self, database: Database, events: Events, heads_version: str) -> None:
        self._database, self._events = database, events
        self._versions = {analyser: str(analyser.version) for analyser in ANALYSERS}
        self._versions[TRUNK] += f"-{heads_version}"

    def is_current(self, analyser: Analyser) -> Any:
        return signals.c[f"{analyser.name}_version"] == self._versions[analyser]

    def joined_to(self, with_photos: Any, model: Any) -> Any:
        predicted = and_(predictions.c.photo_id == photos.c.id, predictions.c.model == model, self.is_current(TRUNK))
        return with_photos.outerjoin(signals, _OF_ITS_PRESENT_FILES).outerjoin(predictions, predicted)

    def due(self, ids: Sequence[int], model: str, analysers: Sequence[Analyser]) -> dict[int, Due]:
        """Of the photos that can be read, those that lack any of these analysers or this model's prediction."""
        lacks = [~func.coalesce(self.is_current(analyser), False) for analyser in analysers]
        predicted, faces_seen = predictions.c.model.is_not(None), signals.c.faces_version.is_not(None)
        query = select(photos.c.id, predicted, faces_seen, *lacks).select_from(self.joined_to(photos, model))
        query = query.where(photos.c.error.is_(None), or_(~predicted, *lacks))
        found = {}
        with self._database.read() as connection:
            for batch in batches(ids):
                for row in connection.execute(query.where(photos.c.id.in_(batch))):
                    missing = (analyser for analyser, lacking in zip(analysers, row[3:], strict=True) if lacking)
                    found[row[0]] = Due(frozenset(missing), *row[1:3])
        return found

    def summaries(self, ids: Sequence[int], embedding_only: bool = False) -> np.ndarray:
        """Half precision, a row for each id; zeros for a photo not yet analysed."""
        columns = [features.c.embedding] if embedding_only else [features.c.embedding, features.c.statistics]
        query = select(features.c.photo_id, *columns).join(signals, signals.c.photo_id == features.c.photo_id)
        query = query.join(photos, _OF_ITS_PRESENT_FILES).where(self.is_current(TRUNK))
        found: dict[int, bytes] = {}
        with self._database.read() as connection:
            for batch in batches(ids):
                rows = connection.execute(query.where(features.c.photo_id.in_(batch)))
                found |= {row[0]: b"".join(row[1:]) for row in rows}
        blank = bytes(len(next(iter(found.values()), bytes(2 * EMBEDDING_WIDTH))))
        joined = bytearray().join(found.get(photo_id, blank) for photo_id in ids)
        return np.frombuffer(joined, np.float16).reshape(len(ids), len(blank) // 2)

    def _store_one(self, connection: Connection, analysis: Analysis) -> None:
        photo = analysis.photo
        if connection.scalar(select(photos.c.stamp).filter_by(id=photo.id)) != photo.stamp:
            return  # a scan has seen its files change since they were read
        if any(getattr(photo, name) != value for name, value in analysis.facts.items()):
            connection.execute(update(photos).filter_by(id=photo.id), analysis.facts)
        if (stamp := connection.scalar(select(signals.c.stamp).filter_by(photo_id=photo.id))) != photo.stamp:
            for table in MEASURED if stamp is not None else ():
                connection.execute(delete(table).filter_by(photo_id=photo.id))
            connection.execute(insert(signals), {"photo_id": photo.id, "stamp": photo.stamp})

        values: dict[str, Any] = {}
        for analyser, measured in analysis.signals.items():
            values |= measured | {f"{analyser.name}_version": self._versions[analyser]}
        if FACES in analysis.signals:
            connection.execute(delete(faces).filter_by(photo_id=photo.id))
            _upsert(connection, faces, _face_rows(analysis))
        if analysis.summary is not None:
            if not photo.analysed:  # other models' predictions rested on other features
                connection.execute(delete(predictions).filter_by(photo_id=photo.id))
            values["trunk_version"] = self._versions[TRUNK]
            embedding, statistics = (
                part.tobytes() for part in np.split(analysis.summary.astype("f2"), [EMBEDDING_WIDTH])
            )
            _upsert(connection, features, [{"photo_id": photo.id, "embedding": embedding, "statistics": statistics}])
        connection.execute(update(signals).filter_by(photo_id=photo.id), values)
        _upsert(connection, predictions, [_prediction_row(photo.id, *made) for made in analysis.predictions.items()])

    def store(self, analyses: Sequence[Analysis]) -> None:
        """Replaces what these analysers measured before, and leaves the others' signals."""
        with self._database.write(precious=False) as connection:
            for analysis in analyses:
                self._store_one(connection, analysis)
        self._events.announce(Change([analysis.photo.id for analysis in analyses]))

    def store_failures(self, failures: Sequence[tuple[Photo, dict[str, Any]]]) -> None:
        """Why each could not be read, unless a scan has since seen its files change, as a half-copied one does."""
        with self._database.write(precious=False) as connection:
            for photo, values in failures:
                connection.execute(update(photos).filter_by(id=photo.id, stamp=photo.stamp), values)
        self._events.announce(Change([photo.id for photo, _ in failures]))

    def store_predictions(self, model: str, by_photo: Mapping[int, Prediction]) -> None:
        rows = [_prediction_row(photo_id, model, prediction) for photo_id, prediction in by_photo.items()]
        with self._database.write(precious=False) as connection:
            _upsert(connection, predictions, rows)
        self._events.announce(Change(list(by_photo)))

    def drop_predictions(self, model: str) -> None:
        with self._database.write(precious=False) as connection:
            connection.execute(delete(predictions).where(predictions.c.model == model))

    def store_suggested_crop(self, photo: Photo, box: Box | None) -> None:
        with self._database.write(precious=False) as connection:
            connection.execute(
                update(signals).filter_by(photo_id=photo.id, stamp=photo.stamp).values(suggested_crop=box)
            )
        self._events.announce(Change([photo.id]))

    def undigested_twins(self, ids: Sequence[int]) -> list[tuple[int, str]]:
        """The ids and paths of these photos' files that share a fingerprint, and have not been read whole."""
        query = select(files.c.fingerprint, files.c.id, files.c.path, files.c.digest.is_(None) & ~photos.c.offline)
        query = query.join(photos).where(files.c.current, files.c.fingerprint.is_not(None))
        alike: dict[str, list[Any]] = {}
        with self._database.read() as connection:
            for batch in batches(ids):
                for row in connection.execute(query.where(files.c.photo_id.in_(batch))).all():
                    alike.setdefault(row[0], []).append(row)
        return [(file, path) for rows in alike.values() if len(rows) > 1 for _, file, path, unread in rows if unread]

    def store_digests(self, by_file: Mapping[int, str | None]) -> None:
        rows = [{"file": file, "digest": digest} for file, digest in by_file.items()]
        with self._database.write(precious=False) as connection:
            connection.execute(update(files).where(files.c.id == bindparam("file")), rows)
            changed = list(connection.scalars(select(files.c.photo_id).where(files.c.id.in_(by_file))))
        self._events.announce(Change(changed))
