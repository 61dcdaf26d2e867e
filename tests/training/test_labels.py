from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import save
from wholeframe.errors import UsageError
from wholeframe.training.dataset import split_by_group
from wholeframe.training.label_table import from_csv
from wholeframe.training.labels import from_folders


@pytest.mark.parametrize(
    "text",
    [
        "file,score\na.jpg,0.5\nb é.jpg,2\n",
        "\ufeffFile;SCORE\r\na.jpg;0,5\r\n;\r\n\r\nb é.jpg;2\r\n",
        'sep=,\nMy ratings\n"Score ", File,note\n"0,5",a.jpg,x\n2.0,b é.jpg\n',
        "file\tscore\t\na.jpg\t50%\t\nb é.jpg\t 2\t\n",
    ],
)
def test_a_spreadsheets_csv_reads_as_a_clean_one(tmp_path, text):
    (tmp_path / "labels.csv").write_bytes(text.encode())
    labels, blank = from_csv(tmp_path / "labels.csv", of_scenes=False)
    assert [label[:2] for label in labels] == [
        (str(tmp_path / "a.jpg"), 0.5),
        (str(tmp_path / "b é.jpg"), 2),
    ] and not blank


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name,stars\na.jpg,1", "header"),
        (b"file,score\na.jpg,good", "line 2.*good"),
        (b"file,score\na.jpg,nan", "line 2"),
        (b"file,score\na.jpg,0,5", "line 2.*more cells"),
        (b"file;score\na.jpg;1.234\nb.jpg;987", "thousands"),
        ("file,score\né.jpg,1".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_csv_that_cannot_be_trusted_names_the_cause(tmp_path, data, cause):
    (tmp_path / "labels.csv").write_bytes(data)
    with pytest.raises(UsageError, match=cause):
        from_csv(tmp_path / "labels.csv", of_scenes=False)


def test_folders_are_ordered_by_their_names_or_refused(tmp_path):
    for name in ("Bad", "2 stars", "10", "keepers"):
        save(tmp_path / name / "a.jpg")
    ordered = sorted(from_folders(tmp_path, False), key=lambda label: label.value)
    assert [Path(label.path).parent.name for label in ordered] == ["Bad", "2 stars", "10", "keepers"]
    save(tmp_path / "holiday/a.jpg")
    with pytest.raises(UsageError, match="holiday"):
        from_folders(tmp_path, False)


@given(st.lists(st.tuples(st.integers(0, 15), st.booleans()), min_size=1, max_size=60), st.integers(0, 9))
def test_a_split_never_parts_a_burst_or_takes_a_whole_class(photos, seed):
    groups, high = np.array(photos).T
    held = split_by_group(groups, high, 0.25, seed)
    assert not set(groups[held]) & set(groups[~held]) and set(high[~held]) == set(high)
