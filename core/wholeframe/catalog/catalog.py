"""Queries on photos, their marks, analyses and scores."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from wholeframe.catalog import schema
from wholeframe.catalog.database import Database, batches
from wholeframe.catalog.records import Photo, State
from wholeframe.catalog.schema import analyses, choices, features, members, photos, scores
from wholeframe.geometry import Box
from wholeframe.signals import EMBEDDING_WIDTH, SCENES, Detail, Face, Prediction, eyes_closed

Changes = Mapping[int, Mapping[str, Any]]  # new column values by photo id


def update_photos(connection: Connection, changes: Changes) -> None:
    for _, alike in groupby(changes.items(), key=lambda change: tuple(change[1])):
        rows = [{"photo": photo_id, **values} for photo_id, values in alike]
        connection.execute(update(photos).where(photos.c.id == bindparam("photo")), rows)


def _upsert(connection: Connection, table: schema.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(table).prefix_with("OR REPLACE"), rows)


class Catalog:
    def __init__(self, database: Database, version: str) -> None:
        """Analyses made by another `version` of the pipeline count as absent."""
        self.database, self.version = database, version

    def _select(self, model: str) -> Any:
        columns = {**scores.c, **analyses.c, **photos.c}
        current = and_(analyses.c.stamp == photos.c.stamp, analyses.c.version == self.version)
        joined = photos.outerjoin(analyses, and_(analyses.c.photo_id == photos.c.id, current)).outerjoin(
            scores, and_(scores.c.photo_id == analyses.c.photo_id, scores.c.model == model)
        )
        return select(*(columns[name] for name in Photo._fields)).select_from(joined)

    def photos(self, ids: Sequence[int], model: str) -> list[Photo]:
        """In the order asked for."""
        query, found = self._select(model), {}
        with self.database.read() as connection:
            for batch in batches(ids):
                for row in connection.execute(query.where(photos.c.id.in_(batch))):
                    found[row[0]] = Photo._make(row)
        return [found[photo_id] for photo_id in ids]

    def album_ids(self, album_id: int) -> list[int]:
        shown = and_(members.c.album_id == album_id, photos.c.state != State.DISPLACED)
        with self.database.read() as connection:
            return list(connection.scalars(select(photos.c.id).join(members).where(shown)))

    def marked_ids(self) -> list[int]:
        marked = and_((photos.c.stars > 0) | photos.c.flag.is_not(None), photos.c.state != State.DISPLACED)
        with self.database.read() as connection:
            return list(connection.scalars(select(photos.c.id).where(marked)))

    def update(self, changes: Changes, precious: bool = True) -> None:
        with self.database.write(precious) as connection:
            update_photos(connection, changes)

    def seen(self, photo_id: int) -> dict[str, Any]:
        with self.database.read() as connection:
            return connection.execute(select(photos.c.seen).where(photos.c.id == photo_id)).scalar_one()

    def unused_stack(self) -> int:
        with self.database.read() as connection:
            return (connection.scalar(select(func.max(photos.c.stack))) or 0) + 1

    def summaries(self, ids: Sequence[int], embedding_only: bool = False) -> np.ndarray:
        """Half precision, a row for each id; zeros for a photo not yet analysed."""
        columns = [features.c.embedding] if embedding_only else [features.c.embedding, features.c.statistics]
        query = select(features.c.photo_id, *columns).join(analyses, analyses.c.photo_id == features.c.photo_id)
        query = query.where(analyses.c.version == self.version)
        found: dict[int, bytes] = {}
        with self.database.read() as connection:
            for batch in batches(ids):
                rows = connection.execute(query.where(features.c.photo_id.in_(batch)))
                found |= {row[0]: b"".join(row[1:]) for row in rows}
        blank = bytes(len(next(iter(found.values()), bytes(2 * EMBEDDING_WIDTH))))
        joined = bytearray().join(found.get(photo_id, blank) for photo_id in ids)
        return np.frombuffer(joined, np.float16).reshape(len(ids), len(blank) // 2)

    def store_analysis(
        self, connection: Connection, photo: Photo, summary: np.ndarray, detail: Detail, faces: list[Face] | None
    ) -> None:
        """Replaces the photo's analysis, and drops the scores that rested on the old one."""
        row = detail._asdict() | {
            "photo_id": photo.id,
            "stamp": photo.stamp,
            "version": self.version,
            "face_count": None if faces is None else len(faces),
            "faces_json": json.dumps(faces) if faces else None,
            "eyes_closed": eyes_closed(faces),
            "suggested_crop": photo.suggested_crop,
        }
        embedding, statistics = (part.tobytes() for part in np.split(summary.astype("f2"), [EMBEDDING_WIDTH]))
        _upsert(connection, analyses, [row])
        _upsert(connection, features, [{"photo_id": photo.id, "embedding": embedding, "statistics": statistics}])
        if (photo.detail, photo.analysed) != (detail, True):
            connection.execute(delete(scores).where(scores.c.photo_id == photo.id))

    def store_scores(self, connection: Connection, model: str, rows: Iterable[tuple[int, float, Prediction]]) -> None:
        values = [
            {
                "photo_id": photo_id,
                "model": model,
                "score": score,
                "aesthetic": prediction.aesthetic,
                "quality": prediction.quality,
                "scene": SCENES[int(np.argmax(prediction.scenes))],
                "subnets_json": json.dumps([round(value, 6) for value in prediction.subnets]),
                "scenes_json": json.dumps([round(value, 6) for value in prediction.scenes]),
            }
            for photo_id, score, prediction in rows
        ]
        _upsert(connection, scores, values)

    def drop_scores(self, model: str) -> None:
        with self.database.write(precious=False) as connection:
            connection.execute(delete(scores).where(scores.c.model == model))

    def store_suggested_crop(self, photo_id: int, box: Box | None) -> None:
        with self.database.write(precious=False) as connection:
            connection.execute(update(analyses).where(analyses.c.photo_id == photo_id).values(suggested_crop=box))

    def choose(self, winner_id: int, loser_id: int) -> None:
        with self.database.write() as connection:
            connection.execute(delete(choices).filter_by(winner_id=loser_id, loser_id=winner_id))
            _upsert(connection, choices, [{"winner_id": winner_id, "loser_id": loser_id}])

    def choices(self) -> list[tuple[int, int]]:
        with self.database.read() as connection:
            return [(winner, loser) for winner, loser in connection.execute(select(choices))]
