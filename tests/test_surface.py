from tests.surface import recorded, surface


def test_nothing_public_has_disappeared_and_nothing_new_is_unrecorded():
    now, promised = surface(), recorded()
    assert sorted(promised - now) == [], "Programs depend on these. Keep them working."
    assert sorted(now - promised) == [], (
        "If these are meant to be public for good, run `python -m tests.surface`."
    )
