"""Labels as the sketch CLIP's text tower takes them, without importing torch."""

import functools
import gzip
import importlib.util
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, models, pre_tokenizers

_ARTICLE = re.compile(r"^(?:(?:an?|the|une?|des|du|les?|la) |l')(?=.)")
_MERGES = 48_894
_PIECES = r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"
_START, _END = 49_406, 49_407


def plain_label(label: str) -> str:
    """`L’Arc-en-ciel` and `arc en ciel` are one label."""
    text = unicodedata.normalize("NFKC", label).lower().replace("’", "'").replace("œ", "oe")
    return _ARTICLE.sub("", " ".join(re.sub(r"[_-]", " ", text).split()))


def tokens_of(labels: Sequence[str], context: int) -> NDArray[np.int64]:
    """The rows that open_clip's own tokenizer gives for the plain labels."""
    rows = np.zeros((len(labels), context), np.int64)
    for row, label in zip(rows, labels, strict=True):
        tokens = [_START, *_tokenizer().encode(plain_label(label)).ids[: context - 2], _END]
        row[: len(tokens)] = tokens
    return rows


def whole_words() -> list[str]:
    """The words that are one token, commonest first."""
    pieces = sorted(_tokenizer().get_vocab().items(), key=lambda piece: piece[1])
    return [piece.removesuffix("</w>") for piece, _ in pieces if piece.endswith("</w>") and piece.isascii()]


@functools.cache
def _tokenizer() -> Any:
    package = importlib.util.find_spec("open_clip")  # found, not imported: that would bring torch in
    if package is None or package.origin is None:
        raise ModuleNotFoundError("open_clip_torch is not installed.")
    listing = gzip.decompress(Path(package.origin).with_name("bpe_simple_vocab_16e6.txt.gz").read_bytes())
    merges = [line.partition(" ")[::2] for line in listing.decode().split("\n", _MERGES + 1)[1:-1]]
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    pieces = [*letters, *(letter + "</w>" for letter in letters), *map("".join, merges)]
    numbers = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.BPE(numbers, merges, end_of_word_suffix="</w>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(_PIECES), behavior="removed", invert=True),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    return tokenizer
