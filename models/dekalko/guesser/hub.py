"""Brings a checkpoint from the Hugging Face hub, once."""

import os
import sys
from pathlib import Path

from emptyseat.data.dekalko.model_folder import CONFIG, WEIGHTS
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.sources import Source

HUB = "hf-hub:"
_SMALL_FILES = [CONFIG, "config.json", "*token*", "*.model", "vocab.*", "merges.txt"]
_PICKLED_WEIGHTS = "open_clip_pytorch_model.bin"


class DownloadError(InputError):
    """The model is not on this machine, and the hub does not give it."""


def checkpoint_of(source: Source) -> str:
    """The name under which open_clip loads the source's checkpoint, or its adapter's base."""
    name, revision = str(source.folder or source.name), None
    if source.base:
        name, revision = source.base.name, source.base.revision
    if source.is_like_large:
        name = os.environ.get("EMPTYSEAT_BASE") or name
    if name.startswith(HUB):
        return f"local-dir:{download(name.removeprefix(HUB), revision)}"
    is_folder = ":" not in name or Path(name).drive or Path(name).is_dir()
    return f"local-dir:{Path(name).expanduser()}" if is_folder else name


def download(repository: str, revision: str | None = None, *, with_weights: bool = True) -> Path:
    """The repository's folder in the hub's cache. A download that was cut short is never taken for whole."""
    from huggingface_hub import HfApi, snapshot_download

    def snapshot(files: list[str], *, cached: bool) -> Path:
        return Path(
            snapshot_download(repository, revision=revision, allow_patterns=files, local_files_only=cached)
        )

    for weights in ([WEIGHTS], [_PICKLED_WEIGHTS]) if with_weights else ([],):
        try:
            folder = snapshot([*_SMALL_FILES, *weights], cached=True)
        except (OSError, ValueError):
            continue
        if all((folder / each).is_file() for each in weights):
            return folder
    try:
        listing = HfApi().model_info(repository, revision=revision, files_metadata=True, timeout=10)
        sizes = {file.rfilename: file.size or 0 for file in listing.siblings or []}
        weights = [each for each in (WEIGHTS, _PICKLED_WEIGHTS) if each in sizes and with_weights][:1]
        for each in weights:
            message = f"Downloading {repository} from huggingface.co, once: {sizes[each] / 1e9:.1f} GB."
            print(message, file=sys.stderr, flush=True)
        # The weights come last, so that they stand for the whole.
        snapshot(_SMALL_FILES, cached=False)
        return snapshot([*_SMALL_FILES, *weights], cached=False)
    except Exception as error:  # the hub's client lets those of its HTTP library through
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        raise DownloadError("cannot_download", f"Cannot download {repository}: {cause}") from error
