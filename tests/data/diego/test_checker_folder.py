import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from emptyseat.data.diego.checker_folder import (
    BUILT_IN,
    CONFIG,
    PARSER,
    PHRASES,
    TAGGER,
    read_checker,
    write_checker,
)
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUILT_IN, tmp_path / "checker")


def test_the_shipped_checker_is_under_five_megabytes():
    assert sum(file.stat().st_size for file in BUILT_IN.iterdir()) < 5e6


def test_a_checker_reads_back_as_it_was_written(tmp_path):
    write_checker(tmp_path, read_checker(BUILT_IN))
    assert load_checker(tmp_path).fingerprint == load_checker().fingerprint


@pytest.mark.parametrize("name", [CONFIG, PHRASES, TAGGER, PARSER])
@pytest.mark.parametrize("content", [None, b"", b"[1]", b"\xff" * 64])
def test_a_missing_or_damaged_file_is_refused(folder, name, content):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=r"not a checker folder|is damaged"):
        load_checker(folder)


def test_a_folder_of_the_first_release_keeps_its_words_and_gains_the_parser(tmp_path):
    """That release's `train diego` wrote it, from pairs with `zwölf`, `viertel` and `mal`."""
    first = Path(__file__).with_name("first_release_checker")
    write_checker(tmp_path, read_checker(first))
    cards = {
        "zwölf": 12,
        "5 viertel": 1.25,
        "6 mal 7": 42,
        "troisquarts": 0.75,
        "dix fois plus que zwölf": 120,
    }
    for checker in (load_checker(first), load_checker(tmp_path)):
        assert {card: checker.read(card)[0].value for card in cards} == cards


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / CONFIG).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        load_checker(folder)


@pytest.mark.parametrize(
    ("bias", "cause"), [(np.zeros(3, np.float16), "missing weights"), (np.full(3, np.nan), "not finite")]
)
def test_weights_that_do_not_fit_are_refused(tmp_path, bias, cause):
    stored = read_checker(BUILT_IN)
    write_checker(tmp_path, replace(stored, tagger=stored.tagger | {"out.bias": bias}))
    with pytest.raises(InputError, match=cause):
        load_checker(tmp_path)
