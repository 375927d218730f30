"""Small dark spots, such as eyes and nostrils. They are too short for an edge, and they make a face."""

import cv2
import numpy as np

from emptyseat.models.dekalko.pixels import Pixels
from emptyseat.models.dekalko.polylines import Line

# In pixels of the working size.
_BLURS = (1.8, 2.6, 3.8, 5.5)
_FAINTEST = 4.0
_MOST_OBLONG = 3.5
_RING = np.exp(1j * np.linspace(0, 2 * np.pi, 10, endpoint=False))


def dark_spots(rgb: Pixels, subject: Pixels, most: int) -> list[Line]:
    """A ring round each, the plainest first. They are the peaks of the Hessian's determinant."""
    # The root brings out an eye in dark fur.
    grey = np.sqrt(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY).astype(np.float32) * 255)
    depth = cv2.distanceTransform(subject, cv2.DIST_L2, 3)
    found = []
    for blur in _BLURS:
        soft = cv2.GaussianBlur(grey, (0, 0), blur)
        xx, yy, xy = (cv2.Sobel(soft, cv2.CV_32F, *order) * blur**2 / 4 for order in ((2, 0), (0, 2), (1, 1)))
        determinant = np.maximum(xx * yy - xy * xy, 0)
        is_round = (xx + yy) ** 2 * _MOST_OBLONG < determinant * (_MOST_OBLONG + 1) ** 2
        strength = np.sqrt(determinant) * (is_round & (xx > 0) & (depth > 1.4 * blur + 1))
        peaks = (strength >= cv2.dilate(strength, np.ones((5, 5), np.uint8))) & (strength > _FAINTEST)
        # A spot among many others is texture.
        worth = strength * strength / (strength + 4 * cv2.blur(np.sqrt(determinant), (41, 41)) + 1e-6)
        found += [(float(worth[y, x]), complex(x, y), 1.4 * blur) for y, x in np.argwhere(peaks)]
    kept: list[tuple[complex, float]] = []
    for _, centre, radius in sorted(found, key=lambda spot: -spot[0]):
        if len(kept) < most and all(abs(centre - other) > radius + reach + 3 for other, reach in kept):
            kept.append((centre, radius))
    rings = (centre + radius * np.append(_RING, _RING[0]) for centre, radius in kept)
    return [np.column_stack([ring.real, ring.imag]).astype(np.float32) for ring in rings]
