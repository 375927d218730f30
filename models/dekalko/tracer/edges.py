"""The lines inside a subject: colour edges, linked into long strokes that do not double each other."""

import heapq

import cv2
import numpy as np
from numpy.typing import NDArray

from emptyseat.models.dekalko.pixels import Field, Pixels
from emptyseat.models.dekalko.polylines import Line, runs

Path = NDArray[np.int32]

# Distances are in pixels of the working size.
CLEARANCE = 5  # two lines nearer than this read as one line drawn twice
SHORTEST = 14
LONGEST_GAP = 9
MOST_CANDIDATES = 70
FAINTEST = 0.04  # as a share of the best line's worth


def colour_gradient(colours: Pixels, blur: float) -> tuple[Field, Field]:
    """The change in x and in y, from whichever channel changes most at each pixel."""
    soft = cv2.GaussianBlur(colours, (0, 0), blur)
    best_x = best_y = best = np.zeros(colours.shape[:2], np.float32)
    # Lab's colour channels span a narrower range than its lightness.
    for channel, weight in zip(cv2.split(soft), (1.0, 1.8, 1.8), strict=True):
        dx = np.asarray(cv2.Sobel(channel, cv2.CV_32F, 1, 0, scale=weight), np.float32)
        dy = np.asarray(cv2.Sobel(channel, cv2.CV_32F, 0, 1, scale=weight), np.float32)
        power = dx * dx + dy * dy
        stronger = (power > best).view(np.uint8)
        best_x = np.asarray(cv2.copyTo(dx, stronger, best_x.copy()), np.float32)
        best_y = np.asarray(cv2.copyTo(dy, stronger, best_y.copy()), np.float32)
        best = np.maximum(best, power)
    return best_x, best_y


def thin_edges(dx: Field, dy: Field, threshold: float) -> Pixels:
    edges = cv2.Canny(dx.astype(np.int16), dy.astype(np.int16), 0.4 * threshold, threshold, L2gradient=True)
    return np.asarray(edges, np.uint8)


def inner_lines(rgb: Pixels, subject: Pixels, outline: list[Line], most: int) -> list[Line]:
    """Up to `most` lines within the `subject` mask and clear of its `outline`, the most telling first."""
    taken = np.asarray(subject == 0, np.uint8)
    cv2.polylines(taken, [line.astype(np.int32) for line in outline], False, 1, 2 * CLEARANCE - 1)
    free = taken == 0
    if not free.any():
        return []
    # The median wipes out fur and grain, and leaves the borders between parts sharp.
    lab = np.asarray(cv2.cvtColor(cv2.medianBlur(rgb, 3), cv2.COLOR_RGB2Lab), np.uint8)
    dx, dy = colour_gradient(lab, 1.5)
    strength = np.asarray(cv2.magnitude(dx, dy), np.float32)
    threshold = float(np.clip(np.percentile(strength[free][::7], 85), 32, 80))
    edges = thin_edges(dx, dy, threshold) * free
    # An edge among many others is texture: it is worth less than one that stands alone.
    crowding = cv2.blur(strength * free, (21, 21))
    worth = np.asarray(np.sqrt(strength) * strength / (strength + 1.5 * crowding + 10), np.float32)
    lines = _joined(_best_apart(_paths(edges), worth, taken, most + most // 2))
    return [line.astype(np.float32) for line in lines[:most]]


def _paths(edges: Pixels) -> list[Path]:
    """Walk round each web of edges, and cut the walk wherever it turns back at a loose end."""
    bridged = cv2.dilate(edges, np.ones((2, 2), np.uint8))
    walks, _ = cv2.findContours(bridged, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    paths: list[Path] = []
    for found in sorted(walks, key=len, reverse=True)[:MOST_CANDIDATES]:
        walk = np.asarray(found, np.int32).reshape(-1, 2)
        if len(walk) < SHORTEST + 4:
            break
        wrapped = np.concatenate([walk[-4:], walk, walk[:4]])
        span = np.abs(wrapped[8:] - wrapped[:-8])
        turns = [(start + end) // 2 for start, end in runs(span[:, 0] + span[:, 1] <= 3)]
        if not turns:
            paths.append(np.concatenate([walk, walk[:1]]))
            continue
        twice = np.concatenate([walk, walk])
        ends = [*turns[1:], turns[0] + len(walk)]
        paths += [twice[start:end] for start, end in zip(turns, ends, strict=True) if end - start >= SHORTEST]
    return paths


def _worth(path: Path, worth: Field) -> float:
    """Long, strong and steady lines come first; a line that wriggles follows texture."""
    chords = path[10:] - path[:-10]
    steadiness = min(1.0, float(np.hypot(chords[:, 0], chords[:, 1]).sum()) / (10 * len(chords)))
    loop = 1.5 if (path[0] == path[-1]).all() else 1.0
    return float(worth[path[:, 1], path[:, 0]].sum()) * max(steadiness, 0.75) ** 3 * loop


def _best_apart(paths: list[Path], worth: Field, taken: Pixels, most: int) -> list[Path]:
    """Take the best path, trim from the others what runs beside it, and go on."""
    queue = [(-_worth(path, worth), number) for number, path in enumerate(paths)]
    heapq.heapify(queue)
    floor = -queue[0][0] * FAINTEST if queue else 0.0
    chosen: list[Path] = []
    while queue and len(chosen) < most and -queue[0][0] >= floor:
        path = paths[heapq.heappop(queue)[1]]
        clear = taken[path[:, 1], path[:, 0]] == 0
        if np.count_nonzero(~clear) <= min(3 * CLEARANCE, len(path) // 4):  # it only meets or crosses others
            chosen.append(path)
            cv2.polylines(taken, [path[::2].copy()], False, 1, 2 * CLEARANCE - 2)
            continue
        for start, end in runs(clear):
            if end - start >= SHORTEST:
                paths.append(path[start:end])
                heapq.heappush(queue, (-_worth(paths[-1], worth), len(paths) - 1))
    return chosen


def _joined(paths: list[Path]) -> list[Path]:
    """Carry a line on across a small gap, as a pen would. The better line keeps its rank."""
    lines: list[Path] = []
    for path in paths:
        for place, line in enumerate(lines):
            if (longer := _continued(line, path)) is not None:
                lines[place] = longer
                break
        else:
            lines.append(path)
    return lines


def _continued(line: Path, path: Path) -> Path | None:
    for head in (line, line[::-1]):
        x, y = head[-1].tolist()
        for tail in (path, path[::-1]):
            next_x, next_y = tail[0].tolist()
            if abs(next_x - x) + abs(next_y - y) > LONGEST_GAP:
                continue
            leaving, entering, across = head[-1] - head[-8], tail[7] - tail[0], tail[3] - head[-4]
            is_loop = (head[0] == head[-1]).all() or (tail[0] == tail[-1]).all()
            if not is_loop and min(leaving @ entering, leaving @ across, entering @ across) > 20:
                return np.concatenate([head, tail])
    return None
