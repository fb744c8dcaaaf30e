"""The short cuts of a busy server give what the long ways round do."""

import gc
import multiprocessing
import pickle
import weakref
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely

from critical_table.content.values import dump
from critical_table.kit.mat.plans import Ground
from critical_table.kit.mat.sight import Eyes, area_seen
from critical_table.maps import ground, ink, known
from critical_table.maps.chambers import Look
from critical_table.maps.digging import dig
from critical_table.maps.terrain import Terrain
from critical_table.table.files import map_pixels
from critical_table.web.network import Network
from critical_table.web.tiles import Inker
from critical_table.web.venue import Venue
from tests.kit.cellar import CELLAR
from tests.maps.ground import SHUT


def explorers(seed):
    """Three with lights, in the rooms of a dungeon."""
    rng = Random(seed)
    looks = [
        Look(word, frozenset({word, "water", "columns"})) for word in ("cave", "round", "cross", "large")
    ]
    plan = dig("Dug", looks[1:], looks[0], [], rng)
    middles = (np.mean(room.outline, axis=0).tolist() for room in rng.sample(plan.rooms, 3))
    at = tuple(
        ((x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)), rng.choice((1.5, 6, 9))) for x, y in middles
    )
    return Eyes(Ground(plan, Terrain.of(plan), frozenset(door.id for door in plan.doors[::2])), at, dark=True)


def test_each_plan_keeps_its_terrain_for_as_long_as_it_lasts():
    plans = [replace(CELLAR) for _ in range(30)]
    terrains = [weakref.ref(Terrain.of(plan)) for plan in plans]
    assert [each() for each in terrains] == list(map(Terrain.of, plans))
    assert pickle.dumps(plans[0]) == pickle.dumps(replace(CELLAR))
    assert dump(plans[0]) == dump(replace(CELLAR))
    plans.clear()
    gc.collect()
    assert not any(each() for each in terrains)


@pytest.mark.parametrize("seed", range(8))
def test_in_the_dark_the_party_sees_what_is_both_in_sight_and_lit(seed):
    eyes = explorers(seed)
    plan, terrain, opened = eyes.ground.plan, eyes.ground.terrain, eyes.ground.opened
    in_sight = shapely.union_all([terrain.view(at, opened) for at, _ in eyes.at])
    lit = shapely.union_all([terrain.view(at, opened, reach) for at, reach in eyes.at])
    assert area_seen(eyes) == known.of(in_sight & lit, plan.width, plan.height) != {}


@pytest.mark.parametrize(("seed", "level"), [(0, 1), (1, 2), (2, 3), (3, 2)])
def test_inking_only_round_what_is_known_leaves_nothing_out(seed, level, monkeypatch):
    eyes = explorers(seed)
    shown, scale = ground.Ground(eyes.ground.plan, None, 96, SHUT, area_seen(eyes)), 96 / 2**level
    x, y = (max(0, round(each * scale) - 100) for each in eyes.at[0][0])
    narrow = shown.part((x, y, x + 512, y + 512), scale)
    monkeypatch.setattr(ink, "_window", lambda area, edges, corner, size, scale: (0, 0, *size))
    assert narrow.getbbox()
    assert narrow.tobytes() == shown.part((x, y, x + 512, y + 512), scale).tobytes()


def test_a_tile_is_the_same_before_the_worker_starts_from_it_and_once_it_has_died(tmp_path, monkeypatch):
    eyes, venue = explorers(0), Venue(tmp_path, Network(), lobby=True)
    shown = ground.Ground(eyes.ground.plan, None, 96, SHUT, area_seen(eyes))
    expected, inker, others = shown.tiles([(3, 0, 0)]), Inker(venue), multiprocessing.active_children()
    try:
        assert inker(shown, [(3, 0, 0)]) == expected
        inker._worker[1].result()
        with monkeypatch.context() as patch:
            patch.delattr(ground.Ground, "tiles")
            assert inker(shown, [(3, 0, 0)]) == expected
        (worker,) = set(multiprocessing.active_children()) - set(others)
        worker.kill()
        assert [inker(shown, [(3, 0, 0)]) for _ in range(2)] == [expected] * 2
    finally:
        venue.close()


def test_pictures_are_kept_by_their_size_and_the_least_lately_wanted_goes_first():
    recent, made = map_pixels._Recent(10, len), []
    for name in ("aaa", "bbb", "c", "d", "aaa", "eeee", "c", "aaa", "bbb", "f" * 11, "f" * 11):
        assert recent.get(name, lambda name=name: made.append(name) or name) == name
    assert made == ["aaa", "bbb", "c", "d", "eeee", "bbb", "f" * 11]


def test_only_what_is_missing_is_made_and_more_than_fits_is_still_given():
    recent, asked = map_pixels._Recent(4, len), []
    for keys in (["a", "bb"], ["bb", "c", "c", "a"], ["ddd", "eee", "a"]):
        assert recent.get_all(keys, lambda missing: asked.append(missing) or missing) == keys
    assert asked == [["a", "bb"], ["c"], ["ddd", "eee"]]
