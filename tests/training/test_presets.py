import shutil
import subprocess
import sys
from itertools import product

import pytest
import torch
from PIL import ImageOps
from safetensors.torch import load_file
from scipy.stats import spearmanr

from helpers import sample, save
from wholeframe.errors import WholeframeError
from wholeframe.inference.networks import imagenet_weights
from wholeframe.inference.trunks import VGG16
from wholeframe.jobs import training
from wholeframe.jobs.labelling import gather
from wholeframe.nets import vgg
from wholeframe.nets.presets import EXPERIMENT, PRESETS, Preset
from wholeframe.progress import Progress
from wholeframe.training.options import LabelSource
from wholeframe.training.request import Request
from wholeframe.training.runner import run_training


def aesthetics(cli, folder, *options):
    return [line["aesthetic"] for line in cli("score", folder, "--sort", "name", *options).lines]


@pytest.fixture
def in_process(monkeypatch):
    """The same runner without the seconds that a child spends importing torch; other tests use the child."""
    monkeypatch.setattr(training, "run_in_child", lambda job, *arguments, progress: job(*arguments, progress))
    monkeypatch.setattr("wholeframe.inference.networks.framed", few_crops)


def few_crops(image, framing, crops, *rest):
    from wholeframe.inference.framing import framed

    return framed(image, framing, min(crops, 2), *rest)


@pytest.mark.parametrize("preset", [name for name, preset in PRESETS.items() if preset.from_paper])
def test_each_of_the_papers_presets_trains_saves_loads_and_scores(cli, ava, preset, in_process):
    assert (
        cli("train", "--name", "m", "--ava", ava, "--preset", preset, "--frozen", "--epochs", 2).lines[0]["photos"] == 4
    )
    photo = ava / "images/5.jpg"
    (line,) = cli("score", photo, "--model", "m").lines
    assert len(line["subnets"]) == len(PRESETS[preset].pools) and line["aesthetic"] != aesthetics(cli, photo)[0]
    compared = cli("compare", photo, "--model", "m").lines[0]["versions"][0]["aesthetic"]
    assert compared == pytest.approx(line["aesthetic"], abs=0.01) and cli("crop", photo, "--model", "m").status == 0


def test_the_core_presets_learn_from_each_source(cli, ava, tmp_path, in_process):
    photos = tmp_path / "folders"
    for number in range(1, 25):
        (folder := photos / ("good" if number % 2 else "bad")).mkdir(parents=True, exist_ok=True)
        shutil.copy(ava / f"images/{number}.jpg", folder)
    rows = [f"{path},{int(path.parent.name == 'good')}" for path in photos.glob("*/*")]
    (tmp_path / "labels.csv").write_text("\n".join(["file,score", *rows]))
    cli("mark", photos / "good", "--flag", "pick")
    for preset in ("taste", "aesthetic", "aggregation"):
        for source in (
            ("--marks", photos),
            ("--folders", photos),
            ("--labels", tmp_path / "labels.csv"),
            ("--ava", ava),
        ):
            assert cli("train", "--name", preset, "--preset", preset, *source).status == 0, (preset, source)
        assert aesthetics(cli, photos, "--model", preset) != aesthetics(cli, photos)


def tinted(folder, subjects, crops):
    """Each crop twice, as rated by someone who, unlike the shipped model, likes only cool colours."""
    for number, (subject, step) in enumerate(product(subjects, range(crops))):
        grey = sample(subject).convert("L").resize((160, 160))
        grey = grey.crop((12 * step, 6 * step, 12 * step + 96, 6 * step + 80))
        for name, tint, delay in (("good", "cyan", 100), ("bad", "orange", 200)):
            save(folder / name / f"{number}.jpg", ImageOps.colorize(grey, "black", tint), seconds=200 * number + delay)
    return folder


def test_what_is_learnt_holds_on_subjects_that_were_never_seen(cli, tmp_path, in_process):
    # Enough photos for several steps in an epoch, and for taste to have most of the say.
    taught, unseen = tinted(tmp_path / "taught", range(8), 4), tinted(tmp_path / "unseen", range(8, 12), 3)
    assert cli("evaluate", "--folders", unseen).lines[0]["auc"] < 0.6, "the shipped model must not know it already"
    for preset in ("taste", "aesthetic"):
        cli("train", "--name", preset, "--preset", preset, "--folders", taught)
        result = cli("evaluate", "--model", preset, "--folders", unseen)
        assert result.lines[0]["auc"] > 0.9 and "has learnt from" not in result.err, preset


def test_the_scene_model_learns_from_folders_and_from_a_csv(cli, ava, tmp_path, in_process):
    for number in range(1, 25):
        (folder := tmp_path / "scenes" / ("plant" if number % 2 else "Night")).mkdir(parents=True, exist_ok=True)
        shutil.copy(ava / f"images/{number}.jpg", folder)
    rows = [f"{path},{path.parent.name}" for path in tmp_path.glob("scenes/*/*")]
    (tmp_path / "labels.csv").write_text("\n".join(["file,scene", *rows]))
    for source in (("--folders", tmp_path / "scenes"), ("--labels", tmp_path / "labels.csv")):
        cli("train", "--name", "s", "--preset", "scene", *source)
        assert cli("evaluate", "--model", "s", *source).lines[0]["accuracy"] > 0.8


def test_taste_stays_near_the_shipped_model_with_few_labels_and_defies_it_with_many(cli, tmp_path):
    for number in range(96):
        image = sample(number).resize((300, 300)).crop((corner := 12 * (number // 12), 0, corner + 200, 200 + corner))
        save(tmp_path / f"photos/{number:02}.jpg", image, seconds=100 * number)
    shipped = aesthetics(cli, tmp_path / "photos")
    for count, low, high in ((10, 0.8, 1), (96, -1, -0.85)):
        rows = [f"photos/{number:02}.jpg,{-value}" for number, value in enumerate(shipped[:count])]
        (tmp_path / "labels.csv").write_text("\n".join(["file,score", *rows]))
        cli("train", "--name", "contrary", "--labels", tmp_path / "labels.csv", "--activate")
        assert low <= spearmanr(aesthetics(cli, tmp_path / "photos"), shipped)[0] <= high


def test_too_few_labels_or_one_class_is_explained_and_missing_files_are_listed(cli, ava, tmp_path):
    def train(rows):
        (tmp_path / "labels.csv").write_text(
            "\n".join(["file,score", *(f"{ava}/images/{n}.jpg,{score}" for n, score in rows)])
        )
        return cli("train", "--name", "m", "--labels", tmp_path / "labels.csv")

    assert "Too few" in train([(1, 1), (2, 5)]).err
    assert "one class" in train([(number, 3) for number in range(1, 12)]).err
    result = train([(number, number % 2) for number in range(12)])
    assert result.status == 1 and "0.jpg: The file is missing" in result.err and result.lines[0]["model"] == "m"


def test_delta_drops_ambiguous_photos_from_training_only(library, ava):
    def numbers(delta):
        found = gather(library, Request(Preset.MNA_CNN, LabelSource.AVA, str(ava), delta=delta), Progress())
        return [
            {int(found.photos[row].name[:-4]) for row in rows}
            for rows in (found.data.training, found.data.held_back.nonzero()[0])
        ]

    assert numbers(0) == [set(range(3, 23)), {1, 2, 23, 24}] and numbers(1) == [set(range(5, 23)), {1, 2, 23, 24}]


def test_full_fine_tuning_changes_five_trunks_that_share_no_weights(library, ava, tmp_path, monkeypatch):
    pretrained = imagenet_weights(VGG16, Progress())
    narrow = {name: value[:32] if "fc" in name else value for name, value in pretrained.items()}
    narrow["pre_logits.fc2.weight"] = narrow["pre_logits.fc2.weight"][:, :32]
    monkeypatch.setattr(vgg, "HIDDEN", 32)  # the full layers are 3 GB, and change nothing here
    monkeypatch.setattr("wholeframe.inference.networks.imagenet_weights", lambda trunk, progress: narrow)
    request = Request(
        Preset.MNA_CNN_SCENE, LabelSource.AVA, str(ava), trunk="vgg16", frozen=False, epochs=1, learning_rate=1e-4
    )
    run_training(request, gather(library, request, Progress()).data, tmp_path, False, Progress())
    weights = load_file(tmp_path / "weights.safetensors")
    first_layers = [weights[f"mna.subnets.{index}.lower.features.0.weight"] for index in range(5)]
    first_layers.append(pretrained["features.0.weight"].half())
    assert len(torch.stack(first_layers).unique(dim=0)) == 6
    assert all((layer - first_layers[-1]).abs().max() < 0.01 for layer in first_layers)


def test_what_cannot_fit_is_refused_before_it_starts(library, ava):
    request = Request(Preset.MNA_CNN, LabelSource.AVA, str(ava), trunk="vgg16", frozen=False, batch_size=100_000)
    with pytest.raises(WholeframeError, match=r"GB of .*memory"):
        training.train(library, request, gather(library, request, Progress()), Progress())


@pytest.mark.skipif(sys.platform == "win32", reason="torchrun needs libuv, which torch's build for Windows lacks")
def test_two_processes_under_torchrun_make_one_model(cli, library, ava):
    cli("score", ava / "images")
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--master-addr", "127.0.0.1"]
    call = [
        "train",
        "--name",
        "two",
        "--ava",
        ava,
        "--preset",
        "spp-cnn",
        "--frozen",
        "--batch-size",
        "4",
        "--epochs",
        "3",
    ]
    subprocess.run([*launcher, "-m", "wholeframe_app", *call], check=True, timeout=300, stdout=subprocess.DEVNULL)
    assert [card.name for card in library.models.all()] == ["default", "two"]
    assert cli("evaluate", "--model", "two", "--ava", ava).lines[0]["auc"] >= 0.75


def test_the_experiment_prints_the_papers_table(cli, ava, in_process):
    table = cli("experiment", "--ava", ava, "--trunk", "default", "--epochs", 1).lines
    assert [row["network"] for row in table] == [PRESETS[preset].title for preset in EXPERIMENT]
    for row in table:
        assert all(
            row[f"{name}_interval"][0] <= row[name] <= row[f"{name}_interval"][1] + 1e-9
            for name in ("auc", "beats_squashed")
        )


def test_models_are_exported_imported_switched_and_removed(cli, library, ava, tmp_path):
    cli("train", "--name", "../mine", "--ava", ava)
    mine, shipped = (aesthetics(cli, ava / "images", *options) for options in (["--model", "../mine"], []))
    cli("models", "export", "../mine", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["model.json", "weights.safetensors"]
    cli("models", "import", tmp_path / "out")
    assert {card.name for card in library.models.all()} == {"default", "../mine", "../mine (earlier 1)"}
    cli("models", "use", "../mine")
    assert aesthetics(cli, ava / "images") == mine != shipped
    cli("models", "remove", "../mine")
    assert aesthetics(cli, ava / "images") == shipped
    (tmp_path / "out/weights.safetensors").write_bytes(b"\x80\x04 a pickle")
    assert "cannot be used" in cli("models", "import", tmp_path / "out").err and len(library.models.all()) == 2


def test_a_model_is_not_the_rival_on_photos_that_it_has_learnt_from(cli, ava, tmp_path):
    for name, numbers in (("first", range(1, 13)), ("second", range(13, 25))):
        rows = [f"{ava}/images/{number}.jpg,{number % 2}" for number in numbers]
        (tmp_path / f"{name}.csv").write_text("\n".join(["file,score", *rows]))
    cli("train", "--name", "mine", "--labels", tmp_path / "first.csv", "--activate")
    again = cli("train", "--name", "again", "--labels", tmp_path / "first.csv")
    assert again.lines[1]["model"] == "default" and "“mine” has learnt from" in again.err
    assert cli("train", "--name", "other", "--labels", tmp_path / "second.csv").lines[1]["model"] == "mine"
    assert "flatter" in cli("evaluate", "--labels", tmp_path / "first.csv").err


def test_every_pick_counts_as_high_however_few_the_rejects(cli, library, ava):
    files = sorted((ava / "images").iterdir())
    cli("mark", *files[:20], "--flag", "pick")
    cli("mark", *files[:6], "--stars", 1)
    cli("mark", *files[20:], "--flag", "reject")
    assert gather(library, Request(), Progress()).data.high.tolist() == [True] * 20 + [False] * 4
