import os
import subprocess
import sys
import unicodedata

import psutil
import pytest

from helpers import UNDER_WINE, save


@pytest.mark.parametrize("typed", ["ZOË.JPG", unicodedata.normalize("NFD", "Zoë.jpg")])
def test_a_name_is_found_however_the_file_system_lets_it_be_spelled(scan, tmp_path, typed):
    path = save(tmp_path / "Zoë.jpg")
    if not (tmp_path / typed).exists():
        pytest.skip("this file system tells the two spellings apart")
    assert [photo.path for photo in scan(tmp_path / typed).values()] == [os.path.realpath(path)]


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    save(tmp_path / "in/港ë.jpg")
    (tmp_path / "in/空ë.jpg").touch()
    command = [sys.executable, "-m", "wholeframe_app", "export", tmp_path / "in", "--to", tmp_path / "out", "--jpeg=50"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "港ë.jpg" in done.stdout.decode() and "空ë.jpg" in done.stderr.decode()


@pytest.mark.skipif(UNDER_WINE, reason="under Wine, a child does not inherit a low priority")
def test_a_worker_can_print_and_starts_under_a_low_priority():
    low = getattr(psutil, "IDLE_PRIORITY_CLASS", 15)
    code = (
        f"import psutil; psutil.Process().nice({int(low)}); from wholeframe.workers import Worker; "
        "worker = Worker(background=True); worker.call(print, 'é'); "
        "print(int(worker.call(eval, '__import__(\"psutil\").Process().nice()')))"
    )
    assert int(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout) == low
