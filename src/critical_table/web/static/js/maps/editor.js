// The drawing desk: the tools, the paper and the room key, for one map.

import { attempt, openSheet } from "../dialog.js";
import { h, useStyles } from "../dom.js";
import { roundButton, toggle, zoomButtons } from "./controls.js";
import { Desk } from "./desk.js";
import { Draft } from "./draft.js";
import { glyph } from "./glyphs.js";
import { notebook } from "./notebook.js";
import { erasing } from "./things.js";
import { TOOLS } from "./tools.js";

const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4, 0: 0 };
let opening = false;

/** @param {Table} table @param {string} id @param {() => void} [onuse] Called when it has been put on the table. */
export async function openEditor(table, id, onuse) {
  if (opening) return;
  opening = true;
  const fetching = () => Promise.all([table.api.get(`/maps/${id}/draft`), table.api.get("/maps"), useStyles("maps")]);
  const [first, maps] = (await attempt(fetching).finally(() => (opening = false))) ?? [];
  if (!first) return;
  const draft = new Draft(table, first);
  const desk = Object.assign(new Desk(table, draft), { maps });
  let revision = table.screen.revision;
  const leaving = (work) => async () => (await draft.settle(), work());
  const ways = {
    fit: leaving(() =>
      table.open("maps/fit", "openFit", id, () => draft.refresh("Fit the grid").then(() => desk.board.zoom(0))),
    ),
    visit: (other) => leaving(() => (sheet.close(), openEditor(table, other, onuse)))(),
  };
  const use = leaving(async () => (await table.act("use_map", { map: desk.plan.name })) && (sheet.close(), onuse?.()));
  const inPlay = () => table.screen.mat?.map?.id === id;
  const sheet = openSheet({
    title: () => desk.plan.name,
    icon: "map",
    size: "full",
    beside: () => [
      h("span.desk-saved", { class: { unsaved: !draft.saved } }, draft.saved ? "Saved" : "Saving…"),
      rewindButton(draft, true),
      rewindButton(draft, false),
      inPlay()
        ? h("span.tag.warning", "On the table")
        : h(
            "button.primary.desk-use",
            { "aria-label": "Put on the table", onclick: use },
            glyph("play"),
            h("span", "Put on the table"),
          ),
    ],
    body() {
      if (revision !== table.screen.revision && !draft.pending.length)
        (revision = table.screen.revision), draft.refresh();
      desk.board.draw();
      return h(".desk", rail(desk), stage(desk), notebook(desk, ways));
    },
    onclose: () => (desk.board.close(), draft.settle(), table.redraw()),
  });
  sheet.node.classList.add("desk-sheet");
  sheet.node.addEventListener("keydown", (event) => shortcut(desk, event) && event.preventDefault());
  draft.onchange = desk.redraw = sheet.redraw;
  draft.flush();
}

/** @param {Draft} draft */
function rewindButton(draft, back) {
  const [word, step] = back ? ["Undo", draft.done.at(-1)] : ["Redo", draft.undone.at(-1)];
  const props = { class: "quiet", "aria-disabled": !step };
  return roundButton(step ? `${word}: ${step.label}` : word, word.toLowerCase(), () => draft.rewind(back), props);
}

/** @param {Desk} desk */
const toolsFor = ({ plan }) => TOOLS.filter((tool) => tool.suits?.(plan) ?? true);

/** @param {Desk} desk */
function rail(desk) {
  const button = (/** @type {Maps.Tool} */ tool) =>
    h(
      "button.quiet",
      {
        "aria-pressed": tool === desk.tool,
        "aria-keyshortcuts": tool.key,
        title: `${tool.label} (${tool.key.toUpperCase()})`,
        onclick: (event) => (event.detail || desk.board.node.focus(), desk.choose({ tool })),
      },
      glyph(tool.glyph),
      tool.label,
    );
  const onclick = () => desk.choose({ drawer: !desk.drawer, selected: null });
  return h(
    ".desk-rail.banner",
    { role: "group", "aria-label": "Tools" },
    toolsFor(desk).map(button),
    h("button.quiet.desk-pull", { "aria-expanded": desk.drawer, onclick }, glyph("book"), "Key"),
  );
}

/** @param {Desk} desk */
function stage(desk) {
  const { tool, board } = desk;
  return h(
    ".desk-stage",
    h(
      ".desk-options",
      tool.options?.(desk),
      h("span.grow"),
      toggle("Snap", "magnet", desk.snap, (snap) => desk.choose({ snap })),
    ),
    h(
      ".desk-top",
      board.node,
      zoomButtons((factor) => board.zoom(factor)),
    ),
    h("p.desk-hint", { role: "status" }, tool.hint(desk)),
  );
}

/** A capital, or a letter that is no tool's, goes to the chosen room if that has no name yet. @param {Desk} desk */
function beginsAName({ selected, board }, key, tool) {
  const box = board.node.closest(".desk")?.querySelector(`input[aria-label="Room's name"]`);
  const letter = (tool ? /^\p{Lu}$/u : /^\p{L}$/u).test(key);
  if (!letter || !selected || !(box instanceof HTMLInputElement) || !/^(Room \d+)?$/.test(box.value)) return false;
  box.focus();
  return true;
}

/** Gives whether the key meant something. @param {Desk} desk @param {KeyboardEvent} event */
function shortcut(desk, event) {
  const key = event.key.toLowerCase();
  if (event.target instanceof Element && event.target.matches("input, textarea, select")) {
    if (key === "escape") desk.board.node.focus();
    return key === "escape";
  }
  const tool = toolsFor(desk).find((each) => each.key === key);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    desk.choose({ anchor: null });
    desk.draft.rewind(key === "z" && !event.shiftKey);
  } else if (event.altKey) return false;
  else if (beginsAName(desk, event.key, tool)) return false;
  else if (key === "escape") {
    if (desk.board.cancel()) return true;
    if (!desk.anchor && !desk.selected && !desk.drawer) return false;
    desk.choose({ anchor: null, selected: null, drawer: false });
  } else if (tool) desk.board.node.focus(), desk.choose({ tool });
  else if (key in ZOOMS) desk.board.zoom(ZOOMS[key]);
  else if (["delete", "backspace"].includes(key) && desk.selected) {
    desk.board.node.focus();
    desk.carryOut(erasing([desk.selected]));
  } else return false;
  return true;
}
