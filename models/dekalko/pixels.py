"""Pictures as arrays."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Field = NDArray[np.float32]  # one number for each pixel


def on_white(image: Image.Image) -> Pixels:
    """RGB pixels as a page shows them, whatever colour hides under the transparent ones."""
    if not image.has_transparency_data:
        return np.asarray(image.convert("RGB"))
    page, picture = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    page.paste(picture, mask=picture)
    return np.asarray(page)


def scaled(pixels: Pixels, scale: float) -> Pixels:
    height, width = pixels.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    method = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)
