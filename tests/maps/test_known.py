from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from critical_table.maps import known
from critical_table.maps.terrain import Terrain
from tests.maps.ground import SHUT, scrawl


def cells(area):
    return np.asarray(known.mask(area, (0, 0, 20, 14))) > 0


def test_the_written_form_is_as_described():
    assert known.of(shapely.box(2, 1, 3, 4), 20, 14) == {"0,0": "48c g"}
    assert known.of(shapely.box(8, -5, 50, 8), 16, 14) == {"1,0": "00"}
    assert known.of(shapely.box(30, 30, 40, 40), 20, 14) == known.of(shapely.Polygon(), 20, 14) == {}


@pytest.mark.parametrize("seed", range(6))
def test_a_cell_is_set_only_if_wholly_in_the_shape(seed):
    rng = Random(seed)
    terrain = Terrain(scrawl(rng, 25))
    one, other = (terrain.view((rng.uniform(0, 20), rng.uniform(0, 14)), SHUT) for _ in range(2))
    holed = shapely.Point(10, 7).buffer(9) - shapely.Point(9, 6).buffer(seed / 2 + 0.05)
    x, y = np.meshgrid(np.arange(80) / 4, np.arange(56) / 4)
    boxes = shapely.box(x + 1e-7, y + 1e-7, x + 0.25 - 1e-7, y + 0.25 - 1e-7)
    for shape in (one, holed, holed - other):
        shapely.prepare(shape)
        assert (cells(known.of(shape, 20, 14)) == shapely.covers(shape, boxes)).all()
    a, b = known.of(one, 20, 14), known.of(holed, 20, 14)
    assert (cells(known.union(a, b)) == cells(a) | cells(b)).all()
    assert (cells(known.minus(b, a)) == cells(b) & ~cells(a)).all()
    assert known.minus(a, a) == {}
    grid = cells(a)
    for row, column in product(range(0, 56, 3), range(0, 80, 3)):
        assert known.covers(a, (column / 4 + 0.1, row / 4 + 0.1)) == grid[row, column]


def test_a_mask_may_start_anywhere():
    mask = known.mask(known.of(shapely.box(7, 7, 9, 10), 20, 14), (6.5, -1, 30, 9))
    assert (mask.size, mask.getbbox()) == ((94, 40), (2, 32, 10, 40))


def test_a_cut_tells_areas_apart_just_when_they_differ_in_its_box():
    rng, alike = Random(1), 0
    for _ in range(60):
        one, extra = (shapely.Point(rng.uniform(0, 24), rng.uniform(0, 24)).buffer(far) for far in (6, 3))
        areas = [known.of(shape, 24, 24) for shape in (one, one | extra)]
        left, top = rng.randrange(-3, 18), rng.randrange(-3, 18)
        box = left, top, left + rng.randrange(1, 14), top + rng.randrange(1, 14)
        cuts = [known.cut(area, [edge * known.CELLS for edge in box]) for area in areas]
        masks = [known.mask(area, box) for area in areas]
        assert (cuts[0] == cuts[1]) == (masks[0].tobytes() == masks[1].tobytes())
        assert bool(cuts[0]) == bool(masks[0].getbbox())
        alike += cuts[0] == cuts[1]
    assert 10 < alike < 55
