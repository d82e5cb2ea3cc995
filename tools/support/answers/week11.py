import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.ndimage import map_coordinates

from coursekit.models.windows import resize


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


RIGHT = {
    "sliding_windows": [lambda *a: as_rows(patches(*a)), by_indexing],
    "image_pyramid": [lambda i, f, n: pyramid(i, f ** np.arange(n)), pyramid_by_loop],
    "distort_image": [interpolated, lambda *a: mapped(*a, order=1, mode="nearest")],
    "ceiling_gains": [np.diff, lambda a: [a[k + 1] - a[k] for k in range(len(a) - 1)]],
}
WRONG = {
    "sliding_windows": [
        ("add 1", lambda *a: as_rows(patches(*a, extra=0))),
        ("down the columns", lambda *a: as_rows(zip(*patches(*a), strict=True))),
        ("flattened", lambda *a: np.array(sum(patches(*a), []))),
        ("stride is ignored", lambda image, shape, stride: by_indexing(image, shape, 1)),
        ("hang over", to_the_edge),
        ("one pixel apart", steps_as_corners),
        ("on its side", lambda i, shape, s: as_rows(patches(i, (shape[1], shape[0]), s))),
    ],
    "image_pyramid": [
        ("full-size picture", lambda i, f, n: pyramid_by_loop(i, f, n + 1)[1:]),
        ("too many", lambda i, f, n: pyramid_by_loop(i, f, n + 1)),
        ("needs integers", lambda i, f, n: pyramid(i, [f**k for k in range(n)], float)),
        ("needs integers", lambda i, f, n: pyramid(i, f ** np.arange(n), np.round)),
        ("grow", lambda i, f, n: pyramid_by_loop(i, 1 / f, n)),
        ("round down", lambda i, f, n: pyramid(i, f ** np.arange(n), int)),
        ("pile up", from_the_last),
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
        ("room left", lambda a: (a[-1] - a)[:-1]),
        ("Keep the sign", lambda a: abs(np.diff(a))),
    ],
}
