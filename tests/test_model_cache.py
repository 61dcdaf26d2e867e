from model_cache import FOLDER, seed
from wholeframe import paths


def test_the_tests_keep_their_models_apart_from_the_users(tmp_path):
    assert paths.downloads() == FOLDER
    (users := tmp_path / "user/trunk").mkdir(parents=True)
    (users / "weights").write_text("whole")
    seed(tmp_path / "tests", [users.parent])
    assert (tmp_path / "tests/trunk/weights").read_text() == "whole"
    (tmp_path / "tests/trunk/weights").write_text("damaged")
    assert (users / "weights").read_text() == "whole"
