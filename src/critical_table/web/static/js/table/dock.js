// The play pane: the scene, or the map, above a dock that keeps the next move under the thumb.

import { openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { tray } from "./log.js";
import { offerButton } from "./offers.js";
import { ranks, sides } from "./ranks.js";

/**
 * On a map the `scene` is a drawer. It opens by itself for each new `news`, and shuts when there is none.
 * The `dock` has its button, and so is drawn after that is settled.
 * @param {Table} table
 * @param {{ scene: unknown, dock: () => unknown, news?: unknown, kind?: string }} parts
 */
export function playArea(table, { scene, dock, news, kind }) {
  const { ui, screen } = table;
  if ((news || "") !== ui.news) Object.assign(ui, { news: news || "", drawer: Boolean(news) });
  const words = h(".scene", { tabindex: 0, role: "group", "aria-label": "The scene" }, scene);
  const [party, foes] = sides(screen);
  return h(
    ".playing",
    { class: kind },
    screen.mat
      ? [
          ranks(table, "party", party, 1),
          matOf(table),
          ranks(table, "foes", foes, 1),
          ui.drawer ? words : passingTray(table),
        ]
      : words,
    h(".dock", dock()),
  );
}

/** @param {Table} table */
export function matOf(table) {
  const mat = table.screen.mat && table.tool("mat")?.matView(table.screen, table);
  return table.screen.mat && h(".mat-holder", mat || h("p.empty", icon("map"), "Unrolling the map…"));
}

/** @param {Table} table */
export function trayOf(table) {
  const dice = tray(table);
  return dice && h(".tray-holder", { tabindex: 0, role: "group", "aria-label": "The latest dice" }, dice);
}

/** Over a map the dice stay only for a while. @param {Table} table */
function passingTray(table) {
  const dice = tray(table);
  return dice && h(".tray-holder", { key: `tray ${table.ui.newsFrom}`, class: { brief: table.screen.fight.on } }, dice);
}

/** A small card of the dock that is no move itself. */
export function tile(label, name, onclick, props = {}) {
  return h("button.opener", { key: label, onclick, ...props }, icon(name), h("span", label));
}

/** The dock's row of small cards. On a map, one of them turns between that and the scene. @param {Table} table */
export function deck(table, ...tiles) {
  const { drawer } = table.ui;
  const [label, emblem] = drawer ? ["Map", "map"] : ["Scene", "book"];
  const scene = tile(label, emblem, () => table.choose("drawer", !drawer), { key: "drawer", "aria-expanded": drawer });
  return h(".deck", table.screen.mat && scene, tiles);
}

/** Those in no group, or alone in theirs. @param {Shapes.Offer[]} offers */
export function loose(offers) {
  const alone = (group) => offers.filter((offer) => offer.group === group).length === 1;
  return offers.filter((offer) => !offer.primary && (!offer.group || alone(offer.group)));
}

/** @param {Shapes.Offer[]} offers */
export function groupsOf(offers) {
  const apart = loose(offers);
  return [...new Set(offers.flatMap((offer) => (offer.primary || apart.includes(offer) ? [] : (offer.group ?? []))))];
}

/**
 * Every move that is not a big button, under its group's name.
 * @param {Table} table
 * @param {Shapes.Offer[]} offers
 * @param {Done} done
 */
export function moveSections(table, offers, done) {
  /** @param {Shapes.Offer[]} some */
  const section = (title, some) =>
    moveSection(
      title,
      some.map((offer) => offerButton(table, offer, { done })),
    );
  const groups = groupsOf(offers);
  /** @param {string} group */
  const members = (group) => offers.filter((offer) => !offer.primary && offer.group === group);
  return [
    section("", loose(offers)),
    groups.map((group) => section(groups.length > 1 || loose(offers).length ? group : "", members(group))),
  ];
}

/** @param {string} title @param {unknown[]} buttons */
export function moveSection(title, buttons) {
  return (
    buttons.length > 0 && h(".move-section", { key: title }, title && h("h3.side-title", title), h(".moves", buttons))
  );
}

/** A sheet of moves, which makes way once one is made. @param {string} title @param {(done: () => void) => unknown} body */
export function openMoves(title, body) {
  openSheet({ title, icon: "hand", size: "wide", body: (sheet) => h(".stack.all-moves", body(sheet.close)) });
}
