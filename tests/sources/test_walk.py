import tracemalloc

from textspur.sources.walk import walk


def test_of_a_large_folder_only_the_names_are_held(tmp_path):
    count = 1_000
    for number in range(count):
        (tmp_path / f"{number}.txt").touch()
    tracemalloc.start()
    try:
        assert sum(1 for _ in walk(str(tmp_path), {})) == count
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 400 * count
