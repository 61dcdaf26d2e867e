import threading

import pytest
from sqlalchemy import update

from helpers import inspect_or_crash, make_shoot, sample, save
from wholeframe.catalog.schema import signals
from wholeframe.culling import score
from wholeframe.errors import Cancelled, ModelUnavailable
from wholeframe.inference import downloads
from wholeframe.inference.scorer import Scorer
from wholeframe.inference.torch_backend import TorchBackend, load_trunk
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.jobs import remote, scoring
from wholeframe.jobs.albums import create_album, rescan_and_score
from wholeframe.jobs.scoring import Scoring
from wholeframe.progress import Progress
from wholeframe.signals import DETAIL, FACES, SIGNALS, signals_of


def ids_of(photos):
    return [photo.id for photo in photos.values()]


def test_a_crashing_decoder_costs_one_photo(library, scan, shoot, monkeypatch):
    save(shoot / "crash.jpg")
    monkeypatch.setattr(remote, "inspect", inspect_or_crash)
    Scoring(library, Progress()).run(ids := ids_of(scan(shoot)))
    photos = {photo.name: photo for photo in library.photos(ids)}
    assert "crashed" in photos.pop("crash.jpg").error and all(photo.score for photo in photos.values())


def test_what_is_on_screen_goes_first_and_an_interrupted_run_resumes(library, scan, tmp_path):
    ids, progress = ids_of(scan(make_shoot(tmp_path, 40))), Progress()

    def stop_once_seen(change):
        if ids[-1] in change.ids:
            progress.cancel()

    library.catalog.events.listen(stop_once_seen)
    with pytest.raises(Cancelled):
        Scoring(library, progress, wanted_first=lambda: ids[-1:]).run(ids)
    left = sum(photo.score is None for photo in library.photos(ids))
    assert left > 10 and Scoring(library, Progress()).run(ids) == left


def test_a_changed_file_is_scored_again(library, scan, tmp_path):
    Scoring(library, Progress()).run(ids_of(scan(path := save(tmp_path / "a.jpg", seconds=0))))
    first = scan(path)["a.jpg"]
    assert scan(save(path, sample(2), seconds=0))["a.jpg"].score is None
    Scoring(library, Progress()).run([first.id])
    assert scan(path)["a.jpg"].scene == "animal" != first.scene


def test_photos_are_checked_for_faces_when_the_models_arrive(library, scan, tmp_path, monkeypatch):
    if downloads.face_models() is None:
        pytest.skip("the face models are absent")

    def unreachable(progress):
        raise ModelUnavailable("Put them here.")

    ids, notices = ids_of(scan(save(tmp_path / "a.jpg", sample(0)))), []
    with monkeypatch.context() as offline:
        offline.setattr(scoring, "face_models", lambda: None)
        offline.setattr(scoring, "fetch_face_models", unreachable)
        for _ in range(2):
            Scoring(library, Progress(on_notice=notices.append)).run(ids)
    assert notices == ["Put them here."] and library.photos(ids)[0].score and library.photos(ids)[0].face_count is None
    Scoring(library, Progress()).run(ids)
    assert library.photos(ids)[0].face_count == 1


@pytest.mark.parametrize("analyser", [FACES, DETAIL])
def test_a_new_version_of_one_analyser_reruns_no_other(library, scan, tmp_path, monkeypatch, analyser):
    if downloads.face_models() is None:
        pytest.skip("the face models are absent")
    Scoring(library, Progress()).run(ids := ids_of(scan(save(tmp_path / "a.jpg", sample(0)))))
    before = library.photos(ids)
    with library.database.write() as connection:
        connection.execute(update(signals).values({f"{analyser.name}_version": "0"}))
    (stale,) = library.photos(ids)
    unknown = {name for name, field in SIGNALS.items() if getattr(stale, name) is None}
    assert unknown == set(signals_of(analyser))

    asked, submit = [], library.decoders.submit
    monkeypatch.setattr(library.decoders, "submit", lambda *call, **how: asked.append(call[2]) or submit(*call, **how))
    assert Scoring(library, Progress()).run(ids) == 1 and asked == [{analyser}] and library.photos(ids) == before


def test_a_new_weight_in_the_score_reruns_nothing(library, scan, tmp_path, monkeypatch):
    Scoring(library, Progress()).run(ids := ids_of(scan(save(tmp_path / "a.jpg"))))
    before = library.photos(ids)[0].score
    monkeypatch.setattr(score, "SOFTNESS_WEIGHT", 3)
    assert Scoring(library, Progress()).run(ids) == 0 and library.photos(ids)[0].score < before


def test_the_first_photos_are_scored_before_the_scan_has_ended(library, tmp_path):
    album, scored, scored_in_time = create_album(library, [make_shoot(tmp_path, 45)]), threading.Event(), []
    library.catalog.events.listen(lambda change: scored.set() if library.photos(change.ids)[0].score else None)
    count = rescan_and_score(library, album, Progress(), on_found=lambda: scored_in_time.append(scored.wait(120)))
    assert scored_in_time == [True, True] and count == 45


def test_the_gpus_back_end_goes_through_the_same_stages_in_batches(library, scan, tmp_path, monkeypatch):
    backend, batches = TorchBackend(trunk := load_trunk(DEFAULT_TRUNK, Progress()), "cpu"), []
    for index in range(12):
        save(tmp_path / f"{index}.jpg", sample(index).resize((300, 200)))
    monkeypatch.setattr(Scorer, "open", lambda *_: Scorer(DEFAULT_TRUNK, backend))
    with trunk.register_forward_pre_hook(lambda _, inputs: batches.append(len(inputs[0]))):
        Scoring(library, Progress()).run(ids := ids_of(scan(tmp_path)))
    assert sum(batches) == 12 > len(batches) and all(photo.score for photo in library.photos(ids))
