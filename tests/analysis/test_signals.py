from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from helpers import SHARED, needs_shared, posed, sample, save
from recipe.views import background_blurred, noisy, shaken
from wholeframe.analysis.inspection import inspect
from wholeframe.inference.downloads import face_models
from wholeframe.photos.facts import Source
from wholeframe.signals import DETAIL, FACES, SOFT_BELOW


def inspected(path):
    """The photo's faces and signals."""
    models = face_models()
    found = inspect(Source([str(path)]), [DETAIL, FACES] if models else [DETAIL], models)
    return SimpleNamespace(faces=found.faces, **found.signals[DETAIL], **found.signals.get(FACES, {}))


@pytest.mark.parametrize("index", [1, 2, 4])
def test_blur_lowers_sharpness_and_grain_does_not_raise_it(tmp_path, index):
    clean, random = sample(index), np.random.default_rng(0)
    soft = clean.filter(ImageFilter.GaussianBlur(2.5))
    copies = [clean, background_blurred(clean, 6), noisy(clean, 10, random), soft, noisy(soft, 10, random)]
    sharp, bokeh, grainy, *blurred = (inspected(save(tmp_path / "a.png", copy)) for copy in copies)
    assert bokeh.sharpness > 0.85 * sharp.sharpness > SOFT_BELOW
    assert grainy.sharpness < 1.01 * sharp.sharpness and grainy.noise > sharp.noise + 2
    assert all(found.sharpness < SOFT_BELOW for found in blurred)


@pytest.mark.parametrize("index", [1, 2, 4])
def test_shake_lowers_sharpness_in_every_direction_and_much_across_the_edges(tmp_path, index):
    def sharpness(image):
        return inspected(save(tmp_path / "a.png", image)).sharpness

    clean = sharpness(sample(index))
    by_angle = {angle: sharpness(shaken(sample(index), 9, angle)) for angle in range(0, 180, 15)}
    assert max(by_angle.values()) < clean - 0.05
    # Shake along a photo's edges leaves them sharp, but it cannot run along them in both of two crossed directions.
    for angle in range(0, 90, 15):
        assert min(by_angle[angle], by_angle[angle + 90]) < 0.8 * clean, angle


@needs_shared
@pytest.mark.parametrize("orientation", [1, 6, 7])
def test_sharpness_is_judged_at_the_eyes(tmp_path, orientation):
    portrait = sample(0).copy()
    sharp = inspected(save(tmp_path / "a.png", portrait, orientation=orientation))
    portrait.paste(portrait.crop((150, 50, 300, 200)).filter(ImageFilter.GaussianBlur(2)), (150, 50))
    missed = inspected(save(tmp_path / "b.png", portrait, orientation=orientation))
    assert sharp.faces[0].box == pytest.approx((0.35, 0.12, 0.53, 0.35), abs=0.04) and sharp.eyes_closed < 0.5
    assert missed.sharpness < 0.7 * sharp.sharpness


@needs_shared
def test_faces_sixty_pixels_wide_are_found_in_24_megapixels(tmp_path):
    group, person = sample(9).resize((6000, 4000)), sample(0).resize((335, 335))
    for index in range(6):
        group.paste(person, (400 + 903 * index, 1500 + 37 * index))
    faces = inspected(save(tmp_path / "group.jpg", group)).faces
    assert len(faces) == 6 and all(face.box.width * 6000 < 68 for face in faces)
    assert all(face.closed < 0.5 for face in faces), "their eyes are read from the full-size pixels"


@needs_shared
def test_eyes_too_small_to_read_get_no_verdict(tmp_path):
    (face,) = inspected(save(tmp_path / "a.png", sample(0).resize((160, 160)))).faces
    assert face.closed is None


@needs_shared
def test_only_a_main_subjects_blink_counts(tmp_path):
    closed = ImageOps.expand(Image.open(SHARED / "photos/eyes/closed/closed_eye_0021.jpg_face_1.jpg"), 40, "grey")
    for side, counts in ((110, False), (330, True)):
        scene = Image.new("RGB", (1500, 1024), "grey")
        scene.paste(sample(0).resize((1024, 1024)))
        scene.paste(closed.resize((side, side)), (1100, 200))
        found = inspected(save(tmp_path / "a.png", scene))
        assert found.face_count == 2 and (found.eyes_closed >= 0.5) == counts


@needs_shared
def test_each_face_has_its_own_focus_and_smile(tmp_path):
    found = inspected(save(tmp_path / "a.jpg", posed("001_neutral", "022_smiling", "032_smiling", blurred=2)))
    neutral, smiling, blurred = sorted(found.faces)
    assert neutral.smile < 0.5 < smiling.smile and max(neutral.closed, smiling.closed) < 0.5
    assert blurred.sharpness < SOFT_BELOW < 0.5 < min(neutral.sharpness, smiling.sharpness)
    assert blurred.subject and blurred.closed is None, "a face too soft to read is never open-eyed"
