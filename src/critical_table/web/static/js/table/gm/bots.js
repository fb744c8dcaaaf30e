// Handing turns to the bots.

import { ApiError } from "../../api.js";
import { attempt, confirmed, toast } from "../../dialog.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { moveSection } from "../dock.js";
import { toggle } from "../inputs.js";

const LOOK_EVERY = 400;
/** @type {Record<string, string[]>} */
export const TEMPERS = {
  cautious: ["shield", "Cautious", "They play it safe, and keep what they can for later."],
  reckless: ["flame", "Reckless", "They spend freely, and never stop to help."],
  expert: ["bulb", "Expert", "They look ahead, and spend whatever wins this fight."],
};

/** How well the bots play each side. @param {Table} table */
export function temperChoices(table) {
  const { bots = "cautious", cunning } = table.screen;
  const chip = (/** @type {[string, string[]]} */ [id, [emblem, label]]) =>
    h(
      "button.chip",
      { "aria-pressed": id === bots, onclick: () => table.post("/settings", { bots: id }) },
      icon(emblem),
      label,
    );
  return [
    toggle(
      "Cunning foes",
      cunning,
      (on) => table.post("/settings", { cunning: on }),
      "Their bots gang up and look ahead. Fights get much harder.",
    ),
    h(
      "fieldset",
      h("legend", "Bots that play heroes"),
      h(".cluster", Object.entries(TEMPERS).map(chip)),
      h("small", TEMPERS[bots][2]),
    ),
  ];
}

/**
 * Bots play the foes, or the whole fight. If that takes a while, their buttons give way to how far they have got.
 * @param {Table} table
 * @param {boolean} foesOnly
 */
export async function letBotsPlay(table, foesOnly) {
  if (table.ui.bots) return;
  const work = { turns: 0, round: 0, stopping: false };
  table.ui.bots = work;
  const look = async () => {
    await new Promise((done) => setTimeout(done, LOOK_EVERY));
    if (table.ui.bots !== work) return;
    const seen = await table.api.get("/auto/progress").catch(() => ({}));
    if (seen.turns) Object.assign(work, { turns: seen.turns, round: seen.round });
    table.redraw();
    look();
  };
  look();
  await attempt(async () => {
    try {
      await table.send("/auto", { foes_only: foesOnly });
    } catch (error) {
      if (!work.stopping || !(error instanceof ApiError) || error.status !== 409) throw error;
      toast(error.message);
    } finally {
      table.ui.bots = null;
      table.redraw();
    }
  });
}

/** @param {Table} table */
function atWork(table) {
  const work = table.ui.bots;
  const stop = async () => {
    work.stopping = true;
    table.redraw();
    work.stopping = Boolean(await attempt(() => table.api.post("/auto/stop")));
  };
  return h(
    ".bots",
    { key: "at work", role: "group", "aria-label": "Bots at work" },
    h("span.eyebrow", icon("robot"), ` Bots are playing: round ${work.round}, turn ${work.turns.toLocaleString("en")}`),
    h("progress", {
      "aria-label": "Working out the fight",
      style: { flex: "99 1 8rem", "accent-color": "var(--accent)" },
    }),
    h("button", { disabled: work.stopping, onclick: stop }, "Stop"),
  );
}

/** The one that fits the moment: the foes' turns if one of them is due, or else this turn. @param {Table} table */
export function botTile(table) {
  if (table.ui.bots?.turns) return atWork(table);
  const foeDue = table.screen.cards.some((card) => card.due && !card.hero);
  const onclick = () => (foeDue ? letBotsPlay(table, true) : table.act("bot_turn"));
  const label = foeDue ? "Bots play the foes" : "A bot takes this turn";
  return h("button.once", { key: "bots", onclick }, icon("robot"), h("span", label));
}

/** `done` is called as soon as they are set to work. @param {Table} table @param {() => unknown} done */
export function botSection(table, done) {
  const { cards, seat } = table.screen;
  const foeDue = cards.some((card) => card.due && !card.hero);
  const everything = async () => {
    done();
    const text = "Bots play the heroes too, until the fight is over. Undo takes it back a turn at a time.";
    if (await confirmed("Play out the whole fight?", { text, yes: "Play it out" })) letBotsPlay(table, false);
  };
  const section = moveSection("Bots play", [
    h("button.once", { onclick: () => (done(), table.act("bot_turn")) }, icon("robot"), "This turn"),
    h(
      "button.once",
      { disabled: !foeDue, onclick: () => (done(), letBotsPlay(table, true)) },
      icon("skull"),
      "The foes",
    ),
    h("button", { onclick: everything }, icon("sword"), "Whole fight"),
    h(
      "button.chip",
      { "aria-pressed": seat.bot, onclick: () => table.post("/seat", { bot: !seat.bot }) },
      seat.bot && icon("check"),
      "All foe turns",
    ),
  ]);
  return [section, temperChoices(table)];
}
