// What the host can do that other players cannot. None of it shows a secret, but for handing the table back.

import { attempt, confirmed, openSheet } from "../../dialog.js";
import { h, useStyles } from "../../dom.js";
import { BASE, medal } from "../../door.js";
import { icon } from "../../icons.js";
import { store } from "../../stored.js";
import { toolButton } from "../frame.js";

/** @param {Table} table */
export function undoButton(table) {
  const props = { disabled: !table.screen.narration?.undo, class: "once" };
  return toolButton("Undo", "undo", () => table.post("/undo"), props);
}

/** @param {Table} table @returns {import("../menu.js").Entry[]} */
export function hostEntries(table) {
  useStyles("hosting");
  /** @type {import("../menu.js").Entry[]} */
  const redo = table.screen.narration?.redo ? [["Redo", "redo", () => table.post("/redo")]] : [];
  /** @type {import("../menu.js").Entry[]} */
  const evening = [["Make me an evening", "wand", () => makeAnEvening(table)]];
  return [
    ...redo,
    ["Invite", "phone", () => table.open("table/gm/invite", "openInvite")],
    ["Add a companion", "robot", () => openCompanions(table)],
    ["Seats", "people", () => table.open("table/gm/seats", "openSeats")],
    ...(table.screen.narration?.adventure ? [] : evening),
    ["Hand the table to a GM", "crown", () => handBack(table)],
    ["Back to the lobby", "home", () => location.assign("/")],
  ];
}

/** A host with no hero has the laptop as a screen for all, so the way in stays on it. @param {Table} table */
export function hostsCode(table) {
  return table.inCharge && table.screen.joining && table.tool("table/gm/invite")?.standingCode(table);
}

/** @param {Table} table */
export async function handBack(table) {
  const text = `This screen becomes the ${table.screen.game.gm_title}'s, with every note, hidden foe and scene still to come.`;
  if (await confirmed("Hand the table to a GM?", { text, yes: "Show me everything" })) table.post("/narrator/end");
}

/** Only a GM's screen has the maker. The page loads afresh as that, and then opens it. @param {Table} table */
export async function makeAnEvening(table) {
  const gm = table.screen.game.gm_title;
  const text = `This screen becomes the ${gm}'s, with every note and hidden foe. The new evening can then be played with or without a ${gm}.`;
  if (!(await confirmed("Make an evening?", { text, yes: "Go to the maker" }))) return;
  const wish = `evening wanted ${BASE}`;
  store(wish, true, "sessionStorage");
  if (!(await table.post("/narrator/end"))) store(wish, null, "sessionStorage");
}

/** @param {Table} table */
async function openCompanions(table) {
  const ready = await attempt(() => table.api.get("/browse/characters"));
  if (!ready) return;
  const add = async (character) => (await table.post("/narrator/companion", { character })) && sheet.close();
  const free = ready.filter(({ key }) => !table.screen.cards.some((card) => card.name === key));
  const choice = (each) =>
    h(
      "button.seat.once",
      { onclick: () => add(each.key) },
      medal({ ...each, name: each.key }),
      h("span.grow", h("strong.display", each.key), h("small", each.summary)),
      icon("plus"),
    );
  const about = h("p.soft", "The narrator plays them, until a friend scans the code and takes their seat.");
  const sheet = openSheet({
    title: "Add a companion",
    icon: "robot",
    body: () => h(".stack", about, (free.length ? free : ready).map(choice)),
  });
}
