"""Finding every dialog and form of a page by pressing what is on it, and working each control by hand.

The page's changes are refused before they leave it, so that any button can be pressed and the table stays as it is.
"""

import json
import re
from collections import Counter

from playwright.sync_api import Error, expect

from tests.browser import hands
from tests.browser.layout import cut_off

_REFUSING = """
window.sent = [];
window.print = window.open = () => {};
const send = window.fetch;
window.fetch = (url, options = {}) => {
  if ((options.method ?? "GET") === "GET") return send(url, options);
  if (!/\\/(forecast|draft\\/close)$/.test(url)) sent.push(String(options.body));
  if (/\\/(preview|draft\\/close)$/.test(url)) return send(url, options);
  return Promise.resolve(Response.json({ detail: "Only looking." }, { status: 409 }));
};
"""
# Numbers every control that is in sight, and names it so that like controls have one name.
_LOOK = """async ([names, thorough, offers]) => {
  await new Promise(requestAnimationFrame);
  document.querySelector(".toasts").style.display = "none";
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  const plain = (text) => text.replace(new RegExp(names, "g"), "").replace(/[\\d\\s]+/g, " ").trim();
  const title = sheet ? plain(sheet.ariaLabel) : "";
  const inMove = Boolean(sheet?.querySelector("#move"));
  const alike = ".stat, .meter, .badge, .row-main, .term, .mat-token, .stepper > *, .pad > *, .submit, .topic > *";
  const name = (node) => {
    const words = node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent;
    const box = node.matches("input, select, textarea");
    const place = [".form-row", ".more", ".catalogue", "td"].filter((part) => node.closest(part));
    if (box) {
      const own = node.closest("td, .values") ? "" : node.name || words;
      const field = node.closest("[data-field]")?.dataset.field ?? own;
      const kind = `${node.type} ${node.role} ${Boolean(node.list)} ${place}`;
      return thorough ? `${title}: ${kind} ${plain(field)}` : `${inMove ? "move" : title}: ${kind}`;
    }
    if (node.matches(".offer")) {
      return offers && node.ariaHasPopup && `offer ${plain(node.querySelector(".offer-label").textContent)}`;
    }
    if (node.matches(".figure-card")) {
      return `card ${offers ? node.querySelector("strong").textContent.replace(/ \\d+$/, "") : ""}`;
    }
    if (node.matches(".opener, summary") && !node.matches(alike)) {
      const open = node.ariaExpanded === "true" || node.parentElement.open;
      const whose = inMove ? thorough && title : offers ? sheet?.ariaLabel.replace(/ \\d+$/, "") : title;
      return !open && `fold ${whose} ${plain(words)}`;
    }
    if (node.matches(".tabs > *, .switcher > *")) return `tab ${words}`;
    if (inMove) return !node.closest(".resumed") && `${thorough ? title : "move"}: ${node.className}`;
    if (offers && !thorough) return false;
    if (node.matches(alike)) return `${node.className} ${node.parentElement.className}`;
    const siblings = [...node.parentElement.children].filter((each) => each.className === node.className);
    const listed = node.closest("li, tr") || (siblings.length > 4 && !node.closest(".menu, .top"));
    const said = listed ? node.className + node.parentElement.className : plain(words);
    return `${sheet?.matches(".full") ? title : ""}: ${said}`;
  };
  // On a map, the scene and the other panes are drawers over it.
  const drawers = sheet ? [] : [...document.querySelectorAll(".on-map .pane.shown:not(.play), .on-map .scene")];
  const covered = (node) => node.closest(".pane.play") && drawers.some((drawer) => {
    const [at, over] = [node, drawer].map((each) => each.getBoundingClientRect());
    const across = at.right > over.left && at.left < over.right;
    return !drawer.contains(node) && across && at.bottom > over.top && at.top < over.bottom;
  });
  const found = {};
  for (const node of document.querySelectorAll("[data-swept]")) delete node.dataset.swept;
  for (const node of (sheet ?? document).querySelectorAll("button, summary, input, select, textarea")) {
    if (node.disabled || node.readOnly || node.ariaDisabled === "true" || node.closest(".sr-only, .mat-view")) continue;
    if (!node.checkVisibility({ visibilityProperty: true }) || node.matches("[type=radio]:checked")) continue;
    const key = !covered(node) && name(node);
    if (!key || key in found) continue;
    node.dataset.swept = Object.keys(found).length;
    found[key] = [node.dataset.swept, node.matches("button, summary") ? "button" : node.type];
  }
  return { found, sheet: sheet ? title || "…" : "", inMove, drawer: drawers.length > 0 };
}"""
_LEAVING = (": Close", ": Back to the lobby")
_OPEN_DRAWER = ".deck > [aria-expanded=true], .tabs > [aria-current]:not(.tab-play)"
_MOST_TRIES = 6


class Sweep:
    """With `offers` it opens the forms of moves, and otherwise all else. `names` are those of the figures.

    If `thorough` it works every field of every form; otherwise one of each kind in each dialog, and in moves.
    """

    def __init__(self, page, names=(), *, offers=False, thorough=False):
        self.page, self.opened, self.worked, self.cut = page, set(), Counter(), []
        self._names = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "^$"
        self._how = [self._names, thorough, offers]
        self._done, self._loading, self._typed = set(), set(), 0
        page.set_default_timeout(30_000)
        page.evaluate(f"() => {{ {_REFUSING} }}")
        page.on("request", lambda request: request.method == "GET" and self._loading.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: self._loading.discard(request))

    def plain(self, label):
        return re.sub(r"[\d\s]+", " ", re.sub(self._names, "", label)).strip() or "…"

    def run(self):
        """Presses what is in sight, boxes first, and then retraces its steps to whatever it passed by."""
        self._done = {key for key in self._done if not key.startswith(("card ", "fold ", "tab "))}
        shown_by, tries, last, stuck = {}, Counter(), None, 0
        while True:
            view = self._look()
            found = {key: each for key, each in view["found"].items() if not key.endswith(_LEAVING)}
            for key in found:
                shown_by.setdefault(key, last)
            left = [key for key in shown_by if key not in self._done and tries[key] < _MOST_TRIES]
            # What was found last is deepest, and would be the most work to come back to.
            near = sorted(
                (key for key in reversed(left) if key in found), key=lambda k: found[k][1] == "button"
            )
            key = goal = near[0] if near else left[-1] if left else None
            while key and key not in found:
                key = shown_by[key]
            if key or not view["sheet"]:
                tries[goal] += 1
            if key:
                last, stuck = key, 0
                self._work(key, *found[key], view)
            elif view["sheet"]:
                stuck += 1
                assert stuck < 20, f"Escape does not close {view['sheet']}"
                self._leave(view)
            elif not left:
                assert not self.cut, f"Cut off: {self.cut}"
                return self
            elif view["drawer"]:
                hands.tap(self.page.locator(_OPEN_DRAWER).filter(visible=True).last)

    def _leave(self, view):
        if ": Not now" in view["found"]:
            self._press(self.page.locator("dialog[open]").last.locator(".primary"))
        else:
            self.page.keyboard.press("Escape")

    def _look(self):
        view = self.page.evaluate(_LOOK, self._how)
        while self._loading:
            self.page.wait_for_timeout(20)
            view = self.page.evaluate(_LOOK, self._how)
        if view["sheet"] and view["sheet"] not in self.opened:
            self.opened.add(view["sheet"])
            self.cut += [(view["sheet"], words) for words in cut_off(self.page)]
        return view

    def _work(self, key, number, kind, view):
        control = self.page.locator(f'[data-swept="{number}"]')
        try:
            if kind == "button":
                self._press(control)
            else:
                self._operate(control, kind, view["inMove"])
        except (AssertionError, Error) as error:
            # A sheet that was slow to come may have covered it, or a late answer drawn it away before it was reached.
            drawn_away = isinstance(error, Error) and not control.count()
            if not drawn_away and self._look()["sheet"] == view["sheet"]:
                raise AssertionError(f"{key!r} in {view['sheet'] or 'the page'!r}: {error}") from None
        else:
            self._done.add(key)
            self.worked[kind] += 1

    def _press(self, control):
        if hands.by_touch(self.page) and "once" in (control.get_attribute("class") or ""):
            self.page.wait_for_timeout(hands.BETWEEN_TAPS * 1000)
        hands.tap(control)

    def _operate(self, control, kind, in_move):
        """The value must arrive: in the control and, for a move, in what is sent to the table."""
        before = self.page.evaluate("sent.length")
        node = control.element_handle()
        if kind in ("checkbox", "radio"):
            was = node.is_checked()
            if hands.by_touch(self.page) and node.evaluate(
                "node => node.matches('#move :is(.switch, .option) *')"
            ):
                self.page.wait_for_timeout(hands.BETWEEN_TAPS * 1000)
            hands.tap(control)
            changed = "([node, was, n]) => node.checked !== was || !node.isConnected || sent.length > n"
            self.page.wait_for_function(changed, arg=[node, was, before])
        elif kind == "file":
            with self.page.expect_file_chooser():
                hands.tap(control)
        elif kind == "range":
            hands.slide(control, float(control.get_attribute("max")))
        elif kind == "select-one":
            labels = (
                "node => [...node.options].filter(o => !o.selected && !o.disabled).map(o => o.label.trim())"
            )
            for label in node.evaluate(labels)[:1]:
                hands.choose(control, label)
                chosen = (
                    "([node, label, n]) => node.selectedOptions[0]?.label.trim() === label || sent.length > n"
                )
                self.page.wait_for_function(
                    f"(a) => !a[0].isConnected || ({chosen})(a)", arg=[node, label, before]
                )
        else:
            self._type(control, kind, before if in_move and kind != "search" else None)

    def _type(self, box, kind, sent_before):
        """Then it types back what was there, so that a search hides nothing."""
        self._typed += 1
        was = box.input_value()
        value = 7 + (was == "7") if kind == "number" else f"b {self._typed}"
        hands.type_into(box, value)
        expect(box).to_have_value(str(value))
        if sent_before is not None:
            arrived = "([n, value]) => sent.slice(n).some(body => body.includes(`:${value}`))"
            self.page.wait_for_function(arrived, arg=[sent_before, json.dumps(value)])
        else:
            hands.type_into(box, was)
