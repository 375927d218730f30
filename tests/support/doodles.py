"""A few plain drawings, as strokes and as pictures."""

import numpy as np
from PIL import Image, ImageDraw


def line(*points):
    return np.array(points, np.float32)


def oval(x, y, width, height, start=0.0, end=2 * np.pi):
    angles = np.linspace(start, end, 40)
    return line(*zip(x + width * np.cos(angles), y + height * np.sin(angles), strict=True))


DOODLES = {
    "fish": [oval(100, 100, 90, 48), line((190, 100), (250, 55), (250, 145), (190, 100)), oval(45, 88, 5, 5)],
    "bicycle": [
        oval(50, 130, 45, 45),
        oval(205, 130, 45, 45),
        line((50, 130), (95, 60), (180, 60), (125, 130), (50, 130)),
        line((125, 130), (88, 40), (72, 40), (105, 40)),
        line((205, 130), (172, 28), (150, 22)),
    ],
    "house": [
        line((30, 110), (30, 240), (220, 240), (220, 110), (125, 15), (30, 110), (220, 110)),
        line((105, 240), (105, 175), (145, 175), (145, 240)),
    ],
    "sailboat": [
        line((10, 180), (240, 180), (200, 230), (50, 230), (10, 180)),
        line((120, 180), (120, 10), (205, 155), (120, 155)),
    ],
}
FRENCH = {"fish": "poisson", "bicycle": "vélo", "house": "maison", "sailboat": "voilier"}


def drawn(strokes, *, paper="white", ink="black", pen=3, scale=1.0, page=(300, 300)):
    image = Image.new("RGBA", page, paper)
    for stroke in strokes:
        ImageDraw.Draw(image).line((stroke * scale + 20).ravel().tolist(), ink, pen, joint="curve")
    return image
