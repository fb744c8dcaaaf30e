"""The tray has little room: which dice and lines it keeps."""

import pytest

from tests.browser.pages import Night

DRAW = """async (lines) => {
  const [{ tray }, { patch }] = await Promise.all(["table/log", "dom"].map((name) => import(`/static/js/${name}.js`)));
  const node = document.createElement("div");
  patch(node, tray({ ui: { lines, newsFrom: 0 } }));
  const texts = (selector) => [...node.querySelectorAll(selector)].map((each) => each.ariaLabel ?? each.textContent);
  return { dice: texts(".die"), words: texts(".grow > *") };
}"""


@pytest.fixture
def night(serve, visit):
    return Night(serve("d20"), visit)


def said(move, text):
    return {"move": move, "kind": "event", "tone": "plain", "text": text, "dice": []}


def rolled(move, sides, face, need=None):
    cue = {"kind": "roll", "by": {"id": "h1", "name": "Wren"}, "total": face, "need": need, "why": ""}
    return said(move, "") | {"dice": [{"sides": sides, "face": str(face)}], "cues": [cue]}


def draw(night, *lines):
    return night.gm().page.evaluate(DRAW, [line | {"id": n} for n, line in enumerate(lines, 1)])


def test_among_other_moves_a_reroll_stands_for_its_roll_but_damage_does_not(night):
    rerolled = rolled("a", 12, 0, 1), rolled("a", 12, 3, 1), said("a", "Success.")
    hit = rolled("b", 20, 15, 11), rolled("b", 6, 4), said("b", "A hit.")
    assert draw(night, *rerolled, *hit)["dice"] == ["d12: 3", "d20: 15"]


def test_lines_that_are_left_out_are_counted(night):
    shown = draw(night, *(said("a", letter) for letter in "abcdef"))
    assert shown["words"] == ["a", "… 2 more in the log …", "d", "e", "f"]
