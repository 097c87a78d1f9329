"""Flood fills for the slow, obvious versions of the rules. They are scikit-image's, and share no code with ours."""

import numpy as np
from skimage.segmentation import flood


def reach(start, within, *, corners=False):
    """The places of a set that are joined to one of them through sides, or through `corners` too."""
    places = np.array([*within])
    origin = places.min(axis=0)
    mask = np.zeros(places.max(axis=0) - origin + 1, np.uint8)
    mask[tuple((places - origin).T)] = 1
    reached = np.argwhere(flood(mask, tuple(start - origin), connectivity=1 + corners)) + origin
    return set(map(tuple, reached.tolist()))
