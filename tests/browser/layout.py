"""What every page of ours must hold to, at the narrowest phone and in both themes."""

from playwright.sync_api import expect

_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".sheet-body")]
    .some((box) => box.scrollWidth > box.clientWidth)"""


def assert_accessible(page, axe):
    size = page.viewport_size
    for theme, width in (("light", size["width"]), ("dark", 320)):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.set_viewport_size(size | {"width": width})
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert axe(page) == []
        assert not page.evaluate(_TOO_WIDE)
    page.set_viewport_size(size)
