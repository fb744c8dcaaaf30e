// The rules, one tap away: what a term means, where a number came from, and the searchable reference.

import { openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { searchBox } from "./inputs.js";
import { valueEditor } from "./setter.js";

export const STAND_IN = "A stand-in: made up by Critical Table to fill a gap in the published rules.";
const LEARNING = "how do i we you to play the this game learn lesson tutorial start help".split(" ");
const byTerm = new Map();
/** @type {Help} */
let help = { topics: [], credit: "" };

/** @param {Table} table */
export async function loadHelp(table) {
  try {
    help = await table.api.get("/help");
  } catch {
    return setTimeout(() => loadHelp(table), 10_000);
  }
  for (const topic of help.topics) for (const term of topic.terms ?? []) byTerm.set(plain(term), topic);
  for (const topic of help.topics) byTerm.set(plain(topic.title), topic);
  table.redraw();
}

/** "Drunk +2" and "Drunk" are the same term. */
function plain(label) {
  return label.toLowerCase().replace(/[\s\d+−×:!?.-]+$/, "");
}

export function topicFor(label) {
  return label ? byTerm.get(plain(label)) : undefined;
}

/** @param {Table} table */
export function helpButton(table, label) {
  const props = { type: "button", "aria-label": `Explain ${label}`, onclick: () => explain(table, { label }) };
  return topicFor(label) && h("button.term.quiet.round", props, icon("help"));
}

/** @param {Explained} part */
export function canExplain(part) {
  return Boolean(part.why || part.edit || part.stand_in || topicFor(part.label));
}

/**
 * `part` is a stat, meter, tag or row, and `who` the id of the figure that it belongs to.
 * @param {Table} table
 * @param {Explained} part
 * @param {string} [who]
 */
export function explain(table, part, who) {
  const topic = topicFor(part.label);
  const sheet = openSheet({
    title: part.label ?? "",
    icon: part.icon || "book",
    body: (sheet) => {
      const { meters = [], stats = [] } = (who ? table.card(who) : table.screen.board) ?? {};
      if (part.edit)
        part = [...meters, ...stats].find((each) => each.edit === part.edit && each.label === part.label) ?? part;
      return h(
        ".stack",
        part.value !== undefined &&
          h(
            "p.sum",
            h("strong.display", part.value),
            part.most !== undefined && `of ${part.most}`,
            part.unit,
            part.why && h("span", `= ${part.why}`),
          ),
        part.detail && h("p", part.detail),
        part.stand_in && h("p.notice.warning", STAND_IN),
        part.edit && valueEditor(table, part, who, sheet),
        topic && h(".well.stack", topic.title !== part.label && h("h3", topic.title), wording(table, topic)),
      );
    },
    foot: () =>
      topic && h("button", { onclick: () => (sheet.close(), openRules(table)) }, icon("book"), "All the rules"),
  });
}

/** A rule is written for a table with a GM. @param {Table} table @param {{text: string}} topic */
function wording({ screen: { narration, game } }, { text }) {
  const instead =
    `You are playing with no ${game.gm_title}, so the narrator runs the scenes and the foes. Of what needs a yes, ` +
    "it allows the routine, puts a stretch to the oracle and refuses the rest.";
  const named = text.toLowerCase().includes(game.gm_title.toLowerCase());
  return [h("p.prose", text), narration && named && h("p.prose.soft", instead)];
}

/** For whoever asks how to play: the game's lesson, which whoever is in charge can begin. @param {Table} table */
function lessonCard(table, done) {
  const begin = () => (done(), table.open("table/narrator/begin", "openNarrator", { lesson: true }));
  const { narration, game } = table.screen;
  return (
    help.lesson &&
    !narration?.lesson &&
    h(
      ".well.stack",
      h("h3", "How do I play?"),
      h("p", `“${help.lesson}” teaches the game in five minutes. Afterwards the table is just as you left it.`),
      table.inCharge
        ? h("button.primary", { onclick: begin }, icon("star"), "Play the lesson")
        : h("small", `The ${narration ? "host" : game.gm_title} can begin it from this page.`),
    )
  );
}

/** @param {Table} table */
export function openRules(table, query = "") {
  /** @param {Sheet} sheet */
  const body = (sheet) => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const holds = (text) => words.every((word) => text.toLowerCase().includes(word));
    const learning = query.trim().length > 3 && words.every((word) => LEARNING.includes(word.replace("?", "")));
    const found = help.topics.filter(
      (topic) => (learning && topic.quick) || holds([topic.title, topic.text, ...(topic.terms ?? [])].join(" ")),
    );
    const own = table.tool("notebook/rules")?.ownRules(table, holds);
    const chapters = [...new Set(found.map((topic) => topic.chapter))];
    const topicView = ({ title, text }) =>
      h("details.fold.topic", { key: title, open: words.length > 0 }, h("summary", title), wording(table, { text }));
    return h(
      ".stack",
      searchBox("Search the rules", query, (typed) => ((query = typed), sheet.redraw())),
      (learning || !words.length) && lessonCard(table, sheet.close),
      own,
      chapters.map((chapter) =>
        h(
          "div",
          { key: chapter },
          chapter && h("h3.eyebrow", chapter),
          found.filter((t) => t.chapter === chapter).map(topicView),
        ),
      ),
      !found.length && !own && h("p.soft", "No rule mentions that. Try another word."),
      h("small.credit", help.credit),
    );
  };
  openSheet({ title: "The rules", icon: "book", body });
}
