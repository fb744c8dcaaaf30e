"""What a person's hands can do: a mouse, or a finger on a touch device, and keys. Nothing here acts by script.

Playwright's `fill`, `select_option`, `press` and their like put the focus or the value in place by script, so they
pass on a box that takes no click. Scripts are used here only to look.
"""

import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

BETWEEN_TAPS = 0.4
"""Seconds after which a second tap is not taken for half of a double tap."""
_LONGEST_TYPED = 40
_HAS_FOCUS = "node => node.getRootNode().activeElement === node"


def by_touch(page):
    return page.evaluate("matchMedia('(pointer: coarse)').matches")


def tap(target, **options):
    """A tap on a touch device, else a click."""
    (target.tap if by_touch(target.page) else target.click)(**options)


def double_tap(target, *, seconds=0.2):
    """Two taps of a finger on one spot, whatever is there by the second. A busy machine cannot stretch the gap."""
    target.scroll_into_view_if_needed()
    (x, y), screen, now = middle(target), target.page.context.new_cdp_session(target.page), time.time()
    for at in (now, now + seconds):
        for kind, points, when in (("touchStart", [{"x": x, "y": y}], at), ("touchEnd", [], at + 0.03)):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})
        target.page.wait_for_timeout(seconds * 1000)
    screen.detach()


def puts_prizes_away(page):
    """From now on, prize cards and spoils are tapped away whenever they are in the way."""

    def carry_on(button):
        with suppress(PlaywrightTimeout):  # They also leave by themselves.
            tap(button, timeout=2000)
            page.wait_for_timeout(BETWEEN_TAPS * 1000)

    page.add_locator_handler(page.locator(".put-away"), carry_on, no_wait_after=True)


def enter(box):
    """Presses a control, which must then have the focus."""
    tap(box)
    expect(box).to_be_focused()


def type_into(box, text, *, then=None):
    """Replaces what a box holds, and presses the key `then`. Long text comes at once, as from dictation."""
    keyboard, text = box.page.keyboard, str(text)
    enter(box)
    keyboard.press("ControlOrMeta+a")
    if not text:
        keyboard.press("Backspace")
    elif len(text) > _LONGEST_TYPED:
        keyboard.insert_text(text)
    else:
        keyboard.type(text)
    if then:
        keyboard.press(then)


def choose(select, label):
    """Opens a drop-down and walks to the option that reads `label`, or else to the first that begins so."""
    labels = "node => [...node.options].filter(o => !o.disabled && !o.hidden).map(o => o.label.trim())"
    expect(select.locator("option", has_text=label).first).to_be_attached()
    options = select.evaluate(labels)
    found = [n for n, each in enumerate(options) if each == label]
    found += [n for n, each in enumerate(options) if each.startswith(label)]
    assert found, f"{label!r} is not among {options}"
    enter(select)
    for key in ["Home", *["ArrowDown"] * found[0], "Enter"]:
        select.page.keyboard.press(key)


def tick(box, on=True):
    """Leaves a checkbox or a switch on, or off."""
    if box.is_checked() != on:
        tap(box)
    expect(box).to_be_checked(checked=on)


def slide(slider, value):
    """Presses a slider's track where `value` lies, and makes up the difference with the arrow keys."""
    low, high, step = slider.evaluate("node => [node.min || 0, node.max || 100, node.step || 1].map(Number)")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    along = box["height"] / 2 + (box["width"] - box["height"]) * (value - low) / (high - low)
    tap(slider, position={"x": along, "y": box["height"] / 2})
    short = round((value - float(slider.input_value())) / step)
    if short and not slider.evaluate(_HAS_FOCUS):
        tab_to(slider)
    for _ in range(abs(short)):
        slider.page.keyboard.press("ArrowRight" if short > 0 else "ArrowLeft")
    expect(slider).to_have_value(f"{value:g}")


def tab_to(target, *, then=None, most=300):
    """Reaches a control by the Tab key alone, and presses the key `then`."""
    for _ in range(most):
        if target.evaluate(_HAS_FOCUS):
            return then and target.page.keyboard.press(then)
        target.page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {target}")


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, *, steps=6, before_release=None):
    """From one point, or the middle of a locator, to another. `before_release` is called while it is still held."""
    (x, y), (to_x, to_y) = (each if isinstance(each, tuple | list) else middle(each) for each in (start, end))
    path = [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps + 1)]
    if by_touch(page):
        return touch(page, [[point] for point in path], before_release=before_release)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(to_x, to_y, steps=steps)
    if before_release:
        before_release()
    return page.mouse.up()


def touch(page, moments, *, before_release=None):
    """Fingers on the glass: each moment lists where every finger is."""
    screen = page.context.new_cdp_session(page)
    for n, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if n else "touchStart", "touchPoints": points}
        )
    if before_release:
        before_release()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()


def choose_file(button, name, content, mime_type=""):
    """Presses whatever opens the file chooser, and picks a file of that name and those bytes."""
    with button.page.expect_file_chooser() as opened:
        tap(button)
    opened.value.set_files({"name": name, "mimeType": mime_type, "buffer": content})


def paste(box, text):
    """Copies `text` in another tab, presses a box and pastes into it."""
    other = box.page.context.new_page()
    other.set_content("<textarea></textarea>")
    enter(other.locator("textarea"))
    other.keyboard.insert_text(text)
    other.keyboard.press("ControlOrMeta+a")
    other.keyboard.press("ControlOrMeta+c")
    other.close()
    enter(box)
    box.page.keyboard.press("ControlOrMeta+v")
