import pytest
from traced_things import ScriptedGuesser, box

from emptyseat.models.dekalko.guesser.embedding_cache import embedded

SQUARE = box(0, 0, 9, 9)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EMPTYSEAT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def embedded_by_a_new_process(drawings, fingerprint="one"):
    guesser = ScriptedGuesser(lambda strokes: {})
    guesser.fingerprint = fingerprint
    assert embedded(guesser, drawings, on_disk=True).ravel().tolist() == list(range(len(drawings)))
    return guesser.drawings_seen


def test_the_cache_serves_the_same_drawings_to_the_same_guesser_only():
    assert [embedded_by_a_new_process([[SQUARE]]) for _ in range(2)] == [1, 0]
    assert embedded_by_a_new_process([[SQUARE]], fingerprint="another") == 1
    assert embedded_by_a_new_process([[SQUARE[:2], SQUARE[2:]]]) == 1
    assert embedded_by_a_new_process([[SQUARE[:2]], [SQUARE[2:]]]) == 2


def test_a_damaged_cache_is_made_again(cache):
    embedded_by_a_new_process([[SQUARE]])
    (file,) = cache.glob("*/*")
    file.write_text("cut short")
    assert [embedded_by_a_new_process([[SQUARE]]) for _ in range(2)] == [1, 0]


def test_a_cache_that_cannot_be_written_only_costs_time(cache):
    cache.write_text("a file in the folder's place")
    assert [embedded_by_a_new_process([[SQUARE]]) for _ in range(2)] == [1, 1]
