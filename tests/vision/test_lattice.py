import numpy as np
import pytest

from scorer.vision.grid import surface
from scorer.vision.grid.lattice import Lattice, lattices
from scorer.vision.grid.pyramid import Pyramid
from tools.render import sheet


@pytest.mark.parametrize(
    "scene",
    [
        {"bend": "curl", "tilt": 35},
        {"bend": "fold", "tilt": 25},
        {"turn": 35, "tilt": 45},
        {"faint": True, "shadow": True},
        {"fill": 1, "bend": "curl"},
        {"pixels": 600},
    ],
    ids=str,
)
def test_the_lattice_passes_through_the_corners_without_a_slip(scene):
    made = sheet(11, **{"game": "crystals", "pixels": 1200} | scene)
    lattice = next(lattices(Pyramid(made.pixels)))
    corners = np.array(made.label["corners"])
    found = np.array([lattice.nearest(corner) for corner in corners])
    assert (found - found[0]).tolist() == [[0, 0], [20, 0], [20, 20], [0, 20]]
    assert np.abs(lattice.points[found[:, 1], found[:, 0]] - corners).max() < 0.2 * made.label["pitch"]


def test_a_slip_shows_as_strain_and_a_fold_does_not():
    def strained(columns):
        points = surface.places(30, 30)
        points[..., 0] = columns(points[..., 0])
        return Lattice(points * 30, np.ones((30, 30), bool)).strained().any()

    assert strained(lambda x: x + np.clip(x / 4, 0, 1))
    assert not strained(lambda x: np.where(x > 0, 0.75 * x, x))
