import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from wholeframe.library.settings import Settings, change_settings, load_settings

# Every setting of version 0.1, and none at its default.
STORED = {
    "use_gpu": False,
    "cache_megabytes": 123,
    "cache_folder": "/caf\udce9",  # a name that is not UTF-8
    "editor": "darktable",
    "auto_advance": True,
    "model": "0123456789ab",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.json"


def test_the_releases_settings_open_whole_and_survive_a_change(file):
    file.write_text(json.dumps(STORED | {"from_a_newer_version": 1}))
    assert load_settings(file) == Settings(**STORED)
    change_settings(file, cache_megabytes=7)
    assert load_settings(file) == Settings(**STORED | {"cache_megabytes": 7})


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("use_gpu", 0),
        ("use_gpu", "false"),
        ("cache_megabytes", True),
        ("cache_megabytes", "12"),
        ("cache_megabytes", 1.5),
        ("cache_folder", None),
        ("editor", "aperture"),
        ("editor", ["darktable"]),
        ("model", 3),
    ],
)
def test_a_wrong_setting_falls_back_alone(file, name, wrong):
    file.write_text(json.dumps(STORED | {name: wrong}))
    assert load_settings(file) == Settings(**STORED | {name: asdict(Settings())[name]})


@pytest.mark.parametrize("data", [b"", b'{"use_gpu": fal', b"[1]", b"null", b"\xff\xfe\0"])
def test_a_damaged_file_gives_the_defaults_and_is_logged(file, caplog, data):
    file.write_bytes(data)
    assert load_settings(file) == Settings() and "damaged" in caplog.text


def test_reading_them_imports_no_more_of_pydantic_than_its_core(file):
    file.write_text(json.dumps(STORED))
    script = (
        "import pathlib, sys; from wholeframe.library.settings import load_settings;"
        "load_settings(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script, file], capture_output=True, text=True).stdout.split()
    assert "pydantic_core" in modules and "pydantic" not in modules
