"""The memory that one picture costs the server: the largest of each format and mode, on each route.

python benchmarks/server_pictures.py [--only WORD]     (Linux)
"""

import argparse
import base64
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import httpx
import pillow_heif
import psutil
from PIL import ExifTags, Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from own_cards import saved
from servers import PATIENCE, running_server

LARGEST, PHONE = (8000, 8000), (8064, 6048)
QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}, "tile_size": 512}
PICTURES = {
    "phone JPEG": ("RGB", PHONE, "JPEG", {}),
    "phone JPEG, progressive": ("RGB", PHONE, "JPEG", {"progressive": True}),
    "phone HEIC": ("RGB", PHONE, "HEIF", QUICK_HEIC),
    "JPEG, progressive CMYK": ("CMYK", LARGEST, "JPEG", {"progressive": True}),
    "PNG, 16 bits": ("I;16", LARGEST, "PNG", {}),
    "PNG, RGBA": ("RGBA", LARGEST, "PNG", {}),
    "PNG, RGBA, too small to reduce": ("RGBA", (4095, 4095), "PNG", {}),
    "PNG, one column": ("1", (1, 64_000_000), "PNG", {}),
    "GIF": ("P", LARGEST, "GIF", {"transparency": 0}),
    "BMP": ("1", LARGEST, "BMP", {}),
    "TIFF, floats in one strip": ("F", LARGEST, "TIFF", {"compression": "tiff_lzw", "strip_size": 2**30}),
    "WebP": ("RGBA", LARGEST, "WEBP", {"lossless": True, "method": 0}),
    "WebP, 12 megapixels": ("RGB", (4032, 3024), "WEBP", {"method": 0}),
    "AVIF": ("RGB", PHONE, "AVIF", {"speed": 10}),
    "AVIF, 12 megapixels": ("RGB", (4032, 3024), "AVIF", {"speed": 10}),
}


def disc(mode, size, kind, options):
    """Stored sideways where the format allows it, as a phone does."""
    image, tags = Image.new(mode, size), Image.Exif()
    ImageDraw.Draw(image).ellipse([size[0] / 4, size[1] / 4, size[0] * 0.7, size[1] * 0.7], "white")
    tags[ExifTags.Base.Orientation] = 6
    return base64.b64encode(saved(image, kind, exif=tags.tobytes(), **options)).decode()


def megabytes(process):
    """With its helpers, each at its peak."""
    total = process.memory_info().rss
    for helper in process.children():
        with suppress(OSError, IndexError):
            total += 1024 * int(Path(f"/proc/{helper.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    return total / 1e6


def cost(http, process, path, body):
    for helper in process.children():
        Path(f"/proc/{helper.pid}/clear_refs").write_text("5")  # forget its earlier peak
    before = peak = process.memory_info().rss / 1e6
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(http.post, path, json=body)
        while wait([asking], 0.002).not_done:
            peak = max(peak, megabytes(process))
    answer = asking.result()
    return f"{peak - before:4.0f} MB {'read' if answer.is_success else answer.json()['code']:16}"


def main(only):
    pillow_heif.register_heif_opener()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(folder) as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) as http,
    ):
        process = psutil.Process(server.process.pid)
        deck = http.post("/v1/decks", json={"game": "dekalko", "name": "Large"}).json()
        http.headers["Authorization"] = f"Bearer {deck['token']}"
        print(
            f"{'Peak, with the helper process':32}", *(f"{name:24}" for name in ("guess", "trace", "upload"))
        )
        for name, recipe in PICTURES.items():
            if only in name:
                image = disc(*recipe)
                requests = {
                    "/v1/dekalko/guess": {"image": image},
                    "/v1/dekalko/trace": {"image": image},
                    f"/v1/decks/{deck['id']}/cards": {"image": image, "label": "disc"},
                }
                print(f"{name:32}", *(cost(http, process, *one) for one in requests.items()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="Pictures whose name holds this.")
    main(**vars(parser.parse_args()))
