from functools import partial

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import map_coordinates
from scipy.sparse.csgraph import connected_components

from coursekit.models.windows import resize, window_boxes


def patches(image, shape, stride, extra=1):
    h, w = shape
    return [
        [image[r : r + h, c : c + w] for c in range(0, image.shape[1] - w + extra, stride)]
        for r in range(0, image.shape[0] - h + extra, stride)
    ]


def as_rows(grid):
    return np.array([patch.flatten() for row in grid for patch in row])


def by_indexing(image, shape, stride):
    r, c = np.mgrid[: len(image) - shape[0] + 1 : stride, : len(image.T) - shape[1] + 1 : stride]
    dr, dc = np.indices(shape).reshape(2, -1)
    return image[r.reshape(-1, 1) + dr, c.reshape(-1, 1) + dc]


def pyramid(image, scales, whole=round):
    return [resize(image, (whole(len(image) / s), whole(len(image.T) / s))) for s in scales]


def pyramid_by_loop(image, factor, levels):
    found, size = [image], np.array(image.shape)
    while len(found) < levels:
        size = size / factor
        found.append(resize(image, np.rint(size).astype(int)))
    return tuple(found)


def from_the_last(image, factor, levels):
    found = [image]
    for _ in range(levels - 1):
        found += pyramid(found[-1], [factor])
    return found


def interpolated(image, down, right):
    axes = [np.arange(n) for n in image.shape]
    r = np.clip(axes[0][:, None] + down, 0, axes[0][-1])
    c = np.clip(axes[1] + right, 0, axes[1][-1])
    return RegularGridInterpolator(axes, image)((r, c))


def mapped(image, down, right, **options):
    r, c = np.mgrid[: len(image), : len(image.T)]
    return map_coordinates(image, (r + down, c + right), **options)


def at_corners(image, shape, tops, lefts):
    return as_rows([[image[r:, c:][: shape[0], : shape[1]] for c in lefts] for r in tops])


def to_the_edge(image, shape, stride):
    return at_corners(image, shape, range(0, len(image), stride), range(0, len(image.T), stride))


def steps_as_corners(image, shape, stride):
    down, across = np.subtract(image.shape, shape) // stride + 1
    return at_corners(image, shape, range(down), range(across))


def moved_in_place(image, down, right):
    r, c = np.indices(image.shape)
    r += down
    c += right
    return map_coordinates(image, [r, c], order=1, mode="nearest")


def scan(classify, pyramid, factor, shape, stride, box=None, order=sorted):
    boxes, scores = [], []
    for k, level in enumerate(pyramid):
        scores.extend(classify(as_rows(patches(level, shape, stride))))
        tops, lefts = (range(0, level.shape[n] - shape[n] + 1, stride) for n in (0, 1))
        for r, c in order((r, c) for r in tops for c in lefts):
            s, (h, w) = factor**k, shape
            boxes.append(box(r, c, h, w, s) if box else [r * s, c * s, (r + h) * s, (c + w) * s])
    return np.array(boxes), np.array(scores)


def scan_by_grid(classify, pyramid, factor, shape, stride):
    boxes = [window_boxes(p.shape, shape, stride) * factor**k for k, p in enumerate(pyramid)]
    return np.vstack(boxes), classify(np.vstack([by_indexing(p, shape, stride) for p in pyramid]))


def iou(a, b, side=lambda x: max(x, 0), area=lambda x: x, twice=1):
    shared = area(side(min(a[2], b[2]) - max(a[0], b[0])) * side(min(a[3], b[3]) - max(a[1], b[1])))
    return shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - twice * shared)


def iou_by_arrays(a, b):
    shared = np.clip(np.minimum(a, b)[2:] - np.maximum(a, b)[:2], 0, None).prod(axis=-1)
    return shared / (np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]) - shared)


def suppress(boxes, scores, limit):
    waiting, kept = sorted(range(len(boxes)), key=lambda i: -scores[i]), []
    while waiting:
        kept.append(waiting.pop(0))
        waiting = [j for j in waiting if iou(boxes[kept[-1]], boxes[j]) <= limit]
    return kept


def suppress_by_marking(boxes, scores, limit):
    alive = np.ones(len(boxes), dtype=bool)
    for i in np.argsort(scores)[::-1]:
        if alive[i]:
            alive &= [j == i or iou(boxes[i], box) <= limit for j, box in enumerate(boxes)]
    return np.flatnonzero(alive)


def unbeaten(boxes, scores, limit):
    order = np.argsort(-scores)
    return [
        i for n, i in enumerate(order) if all(iou(boxes[i], boxes[j]) <= limit for j in order[:n])
    ]


def against_the_last(boxes, scores, limit):
    kept = []
    for i in np.argsort(-scores):
        if not kept or iou(boxes[i], boxes[kept[-1]]) <= limit:
            kept.append(i)
    return kept


def word_box(boxes, scores):
    top, _, bottom, _ = scores @ boxes / scores.sum()
    return [top, min(boxes[:, 1]), bottom, max(boxes[:, 3])]


def merge(boxes, scores, fewest, box=word_box, spreads=True):
    waiting, words = list(range(len(boxes))), []
    while waiting:
        group = [waiting.pop(0)]
        for i in group if spreads else group[:1]:
            group += [j for j in waiting if iou(boxes[i], boxes[j]) > 0.1]
            waiting = [j for j in waiting if j not in group]
        if len(group) >= fewest:
            words.append(list(box(boxes[group], scores[group])))
    return sorted(words)


def merge_by_labels(boxes, scores, fewest):
    count, labels = connected_components(
        np.array([[iou(a, b) > 0.1 for b in boxes] for a in boxes])
    )
    groups = [labels == k for k in range(count) if np.sum(labels == k) >= fewest]
    return np.array(sorted(word_box(boxes[g], scores[g]) for g in groups))


def boxed(box):
    return partial(scan, box=box)


RIGHT = {
    "scan_picture": [scan, scan_by_grid],
    "intersection_over_union": [iou, iou_by_arrays],
    "non_maximum_suppression": [suppress, suppress_by_marking],
    "merge_hits": [merge, merge_by_labels],
    "sliding_windows": [lambda *a: as_rows(patches(*a)), by_indexing],
    "image_pyramid": [lambda i, f, n: pyramid(i, f ** np.arange(n)), pyramid_by_loop],
    "distort_image": [interpolated, lambda *a: mapped(*a, order=1, mode="nearest")],
    "ceiling_gains": [np.diff, lambda a: [a[k + 1] - a[k] for k in range(len(a) - 1)]],
}
WRONG = {
    "scan_picture": [
        ("their own level", boxed(lambda r, c, h, w, s: [r, c, r + h, c + w])),
        ("Do not divide", lambda c, p, f, *rest: scan(c, p, 1 / f, *rest)),
        (
            "starts at 0",
            lambda c, p, f, *rest: (f * scan(c, p, f, *rest)[0], scan(c, p, f, *rest)[1]),
        ),
        ("must grow", boxed(lambda r, c, h, w, s: [r * s, c * s, r * s + h, c * s + w])),
        ("bottom and right", boxed(lambda r, c, h, w, s: [r * s, c * s, h * s, w * s])),
        ("order of the scores", partial(scan, order=lambda rc: sorted(rc, key=lambda p: p[1]))),
        ("Only one level", lambda c, p, *rest: scan(c, p[:1], *rest)),
    ],
    "intersection_over_union": [
        ("twice", partial(iou, twice=0)),
        ("do not overlap", partial(iou, side=float)),
        ("Test each", partial(iou, side=float, area=lambda x: max(x, 0))),
    ],
    "non_maximum_suppression": [
        ("lowest score", lambda b, s, limit: suppress(b, 1 - s, limit)),
        ("order given", lambda b, s, limit: suppress(b, 0 * s, limit)),
        ("was removed", unbeaten),
        ("every box", against_the_last),
        ("equals the limit", lambda b, s, limit: suppress(b, s, limit - 1e-9)),
        ("row numbers", lambda b, s, limit: b[suppress(b, s, limit)]),
    ],
    "merge_hits": [
        ("its own neighbors", partial(merge, spreads=False)),
        ("Small groups", lambda b, s, fewest: merge(b, s, 0)),
        ("large enough", lambda b, s, fewest: merge(b, s, fewest + 1)),
        ("Weight the average", lambda b, s, fewest: merge(b, np.ones(len(b)), fewest)),
        ("smallest left", partial(merge, box=lambda b, s: s @ b / s.sum())),
        ("too tall", partial(merge, box=lambda b, s: [*b.min(axis=0)[:2], *b.max(axis=0)[2:]])),
        ("sort them", lambda *a: merge(*a)[::-1]),
        ("one row for each", lambda *a: np.ravel(merge(*a))),
    ],
    "sliding_windows": [
        ("add 1", lambda *a: as_rows(patches(*a, extra=0))),
        ("down the columns", lambda *a: as_rows(zip(*patches(*a), strict=True))),
        ("flattened", lambda *a: np.array(sum(patches(*a), []))),
        ("stride is ignored", lambda image, shape, stride: by_indexing(image, shape, 1)),
        ("hang over", to_the_edge),
        ("one pixel apart", steps_as_corners),
        ("are swapped", lambda i, shape, s: as_rows(patches(i, (shape[1], shape[0]), s))),
    ],
    "image_pyramid": [
        ("full-size picture", lambda i, f, n: pyramid_by_loop(i, f, n + 1)[1:]),
        ("too many", lambda i, f, n: pyramid_by_loop(i, f, n + 1)),
        ("needs integers", lambda i, f, n: pyramid(i, [f**k for k in range(n)], float)),
        ("needs integers", lambda i, f, n: pyramid(i, f ** np.arange(n), np.round)),
        ("grow", lambda i, f, n: pyramid_by_loop(i, 1 / f, n)),
        ("round down", lambda i, f, n: pyramid(i, f ** np.arange(n), int)),
        ("add up", from_the_last),
        ("a power", lambda i, f, n: pyramid(i, [1, *(f * k for k in range(1, n))])),
    ],
    "distort_image": [
        ("subtracted", lambda i, d, r: interpolated(i, -d, -r)),
        ("swapped", lambda i, d, r: interpolated(i, r, d)),
        ("black", lambda *a: mapped(*a, order=1)),
        ("`order=1`", lambda *a: mapped(*a, mode="nearest")),
        ("cannot put fractions", moved_in_place),
        ("not places", lambda i, d, r: map_coordinates(i, [d, r], order=1, mode="nearest")),
    ],
    "ceiling_gains": [
        ("from the first", lambda a: np.cumsum(np.diff(a))),
        ("wraps around", lambda a: [a[k] - a[k - 1] for k in range(len(a))]),
        ("sign is flipped", lambda a: a[:-1] - a[1:]),
        ("Subtract neighbors", lambda a: (a[-1] - a)[:-1]),
        ("Keep the sign", lambda a: abs(np.diff(a))),
    ],
}
