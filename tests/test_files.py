from concurrent.futures import ThreadPoolExecutor

from wholeframe.files import write_new


def test_threads_that_write_one_name_share_it_only_where_their_bytes_agree(tmp_path):
    contents = [bytes([number % 2]) * 100_000 for number in range(32)]
    with ThreadPoolExecutor(8) as threads:
        names = list(threads.map(lambda data: write_new(tmp_path / "a.jpg", data), contents))
    assert [name.read_bytes() for name in names] == contents
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-2.jpg", "a.jpg"]
