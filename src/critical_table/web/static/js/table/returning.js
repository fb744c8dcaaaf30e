// Players who are far away or have been here before: they ask for a seat, or their notes and whispers, and the GM
// taps yes or no.

import { sheetIsOpen, toast } from "../dialog.js";
import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { store, stored } from "../stored.js";

/**
 * Floats over the table for as long as someone is asking, or a player who has just sat down may want to.
 * @param {Table} table
 */
export function returningCards(table) {
  const { former = [], claim, seat } = table.screen;
  const name = `new here ${table.base}`;
  const dismiss = () => (store(name, table.api.key), table.redraw());
  const offer =
    !seat.tv &&
    former.length > 0 &&
    stored(name) !== table.api.key &&
    (!claim || claim.state === "waiting") &&
    h(
      ".knock.card",
      { key: "former" },
      claimView(table, former.slice(0, 1), h("button", { onclick: dismiss }, claim ? "Play on" : "No, I am new")),
    );
  const cards = table.inCharge ? knockList(table) : offer;
  return cards && h("aside.knocks", { "aria-label": "Players at the door" }, cards);
}

/**
 * For a player: asking for what was private to an earlier player of this seat.
 * @param {Table} table
 * @param {Shapes.Former[]} [former]
 */
export function claimView(table, former = table.screen.former ?? [], ...beside) {
  const { claim, game } = table.screen;
  /** @param {Shapes.Former} former */
  const when = ({ left }) =>
    new Date(left * 1000).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  /** @param {Shapes.Former} each */
  const ask = (each) =>
    h(
      "button.primary",
      { key: each.id, onclick: () => table.post("/seat", { claim: each.id }) },
      former.length > 1 ? `I am ${each.name} (${when(each)})` : "Yes, ask for them",
    );
  if (claim?.state === "waiting") {
    return h(
      ".stack.grow",
      h("p", `Asking the ${game.gm_title}. Your number is `, h("b", claim.number), "."),
      beside.length > 0 && h(".cluster", beside),
    );
  }
  const who = former.length === 1 ? ` as ${former[0].name}` : "";
  return (
    former.length > 0 &&
    h(
      ".stack.grow",
      h(
        "p",
        h("strong", `Played here before${who}?`),
        ` The ${game.gm_title} can give you back your notes and whispers.`,
      ),
      h(".cluster", former.map(ask), beside),
    )
  );
}

/** @param {Shapes.Knock} knock */
const asking = (knock) => `${knock.name || "Someone"} asks to ${knock.new ? "join" : "come back"}`;

/** For the GM. @param {Table} table */
export function knockList(table) {
  const { knocks = [], seats } = table.screen;
  /** @param {Shapes.Knock} knock */
  const view = (knock) => {
    /** @param {Shapes.Seat[]} seats */
    const heroes = (seats.find((seat) => seat.id === knock.seat)?.characters ?? []).map((id) => table.figure(id));
    const answer = (admit) => () => table.post("/seats/admit", { knock: knock.id, admit });
    const names = heroes.map((hero) => hero.name).join(" and ");
    const playing = heroes.some((hero) => hero.name !== knock.name) ? `, who plays ${names}` : "";
    const [question, wish] = knock.new
      ? [
          `${knock.name || "Someone"} asks to ${names ? `play ${names}` : "join"}.`,
          "Ask them for it, to be sure who it is.",
        ]
      : [
          `Is this ${knock.name}${playing}?`,
          knock.seated
            ? "They get that player's notes and whispers back."
            : "They get the seat, with its notes and whispers.",
        ];
    return h(
      ".knock.card",
      { key: knock.id, role: "group", "aria-label": asking(knock) },
      medal(heroes[0] ?? { name: knock.name || "?" }),
      h(
        ".stack.grow",
        h("p", h("strong", question), " Their phone shows ", h("b", knock.number), `. ${wish}`),
        knock.online &&
          !knock.seated &&
          h("small.warning", icon("warning"), " Another phone is in that seat now, and will be signed out."),
        h(
          ".cluster",
          h("button.primary.uncovers", { onclick: answer(true) }, icon("check"), "Let them in"),
          h("button.uncovers", { onclick: answer(false) }, "No"),
        ),
      ),
    );
  };
  return knocks.length > 0 && knocks.map(view);
}

/** @param {Table} table @param {Shapes.Screen} before */
export function mentionReturns(table, before) {
  const { knocks = [], claim, game } = table.screen;
  const fresh = knocks.find(({ id }) => !before.knocks?.some((old) => old.id === id));
  if (fresh && sheetIsOpen() && !document.querySelector("dialog[open] .invite"))
    toast(`${asking(fresh)}${fresh.new ? "" : " to"} the table.`, "warning");
  if (before.claim?.state !== "waiting" || !claim || claim.state === "waiting") return;
  store(`new here ${table.base}`, table.api.key);
  toast(
    claim.state === "admitted"
      ? "Welcome back. Your notes and whispers are here again."
      : `The ${game.gm_title} said no.`,
  );
}
