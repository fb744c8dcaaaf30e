// With no GM the scene is a page of a gamebook: all that has been read here, and what has happened since.

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { told } from "../../notebook/written.js";
import { onceDrawn } from "../alerts.js";
import { diceRow } from "../dice.js";
import { endingView, hasEnded, revealedView } from "../story.js";
import { handBack, makeAnEvening } from "./host.js";
import { wayButton } from "./ways.js";

const MOST_NEWS = 7;
/** Both sides of a contest. */
const MOST_ROLLS = 2;
const MOST_ENTRIES = 30;
const MOST_ON_SHELF = 3;

/** Whether the page, and not a fight, has the screen. @param {Shapes.Screen} screen */
export function isReading({ narration, fight }) {
  return Boolean(narration && (!fight.on || narration.kind === "turn"));
}

/**
 * The events that stand, in stretches: each ends before a line that `parts` them, and goes back no further than a
 * heading. The latest is first.
 * @param {Shapes.Screen} screen
 * @param {string} parts The tone of such lines.
 */
function stretches({ feed }, parts) {
  /** @type {Shapes.Line[][]} */
  const found = [[]];
  for (const line of feed.filter((each) => each.kind === "event" && !each.undone && each.tone !== "detail"))
    if (line.tone === parts) found.unshift([]);
    else if (line.tone === "heading") found[0] = [];
    else found[0].push(line);
  return found;
}

/** Rolls are drawn as their dice, a row each, beside what came of them. @param {Shapes.Line[]} lines @param {number} most */
function newsList(lines, most) {
  const items = lines.flatMap((line, n) => {
    if (line.dice.length) return [];
    const before = lines.slice(0, n);
    const rolls = before.slice(before.findLastIndex((each) => each.move !== line.move || !each.dice.length) + 1);
    const rows = rolls.slice(-MOST_ROLLS).map((roll) => diceRow(roll.dice));
    const props = { key: line.id, "data-part": `line ${line.id}`, class: line.tone };
    return [h("li", props, h("span.grow", line.text), rows.length > 0 && h(".news-rolls", rows))];
  });
  return items.length > 0 && h("ul.news", items.slice(-most));
}

/** A scene that the party has come back to has only its title. @param {Shapes.Revealed} shown */
const isBare = (shown) => !shown.handout && !shown.text;

/** @param {Table} table @returns {{ parts: unknown, news: string }} */
export function bookPage(table) {
  const { screen } = table;
  const { narration, story, fight } = screen;
  const passages = hasEnded(table) ? [] : story.revealed.filter((shown) => !shown.past);
  const own = !narration?.adventure;
  const [lines, ...before] = stretches(screen, own ? "heading" : "story");
  const heading = screen.feed.findLast((line) => line.tone === "heading" && !line.undone)?.text;
  const blank = own && !lines.some((line) => line.tone === "story") && !fight.on;
  const shelf = (blank && narration?.ways.filter((way) => way.shelf).slice(0, MOST_ON_SHELF)) || [];
  /** @param {Shapes.Line} line */
  const isWorthReading = (line) => !line.dice.length && (own || line.tone === "critical");
  const keys = [
    ...passages.map((shown) => shown.key),
    ...lines.flatMap((line) => (isWorthReading(line) ? `line ${line.id}` : [])),
  ];
  const asking = narration?.html && `asking ${narration.ballot}`;
  if (asking) keys.push(asking);
  turnTo(table, hasEnded(table) ? ["ending", ...keys] : keys);
  /** @param {Shapes.Revealed} shown @param {number} n */
  const passage = (shown, n) => {
    const more = passages.slice(0, n).findLast((each) => !each.handout)?.title === shown.title && !shown.handout;
    // Each passage was told as one line, so the stretch before it is what led to it.
    const results = own ? [] : (before[passages.length - 1 - n] ?? []).filter((line) => line.tone || line.dice.length);
    const cause = (n > 0 || results.some((line) => line.dice.length)) && newsList(results, MOST_NEWS);
    return h(
      ".passage",
      { key: shown.key, "data-part": shown.key, class: { more } },
      cause,
      revealedView(table, shown),
      isBare(shown) && h("p.soft", "You have been here before."),
    );
  };
  // In a room that has nothing new to read, its map says more than an empty page.
  const nothingNew = keys.length === 1 && passages.some(isBare);
  return {
    news: nothingNew ? "" : keys.join(),
    parts: h(
      "article.book",
      { key: "book" },
      h(".book-picture"),
      narration?.adventure && h("p.eyebrow.book-title", narration.adventure),
      !passages.length && own && !hasEnded(table) && h("h3.book-heading.display", heading ?? "A story of your own"),
      passages.map(passage),
      endingView(table),
      newsList(lines, own ? MOST_ENTRIES : MOST_NEWS),
      asking && h(".passage.more", { key: asking, "data-part": asking }, h(".revealed", told(narration.html))),
      shelf.length > 0 &&
        h(
          ".shelf-ways",
          shelf.map((way) => wayButton(table, way, { quiet: true })),
        ),
      blank &&
        narration?.host &&
        h(
          ".cluster",
          h("button", { onclick: () => makeAnEvening(table) }, icon("wand"), "Make me an evening"),
          h("button.quiet", { onclick: () => handBack(table) }, icon("crown"), "Hand the table to a GM"),
        ),
      blank &&
        h(
          "p.soft.book-hint",
          icon("pencil"),
          " For a story of your own, say what you do. Ask the oracle what you cannot know, and keep it all in the Journal.",
        ),
    ),
  };
}

/** Of a panel that lists everyone's call, only this seat's own. @param {Shapes.Panel} panel @returns {Shapes.Panel} */
export function ownRows(panel) {
  const rows = panel.rows?.filter((row) => row.offers);
  return rows?.length ? { ...panel, rows } : panel;
}

/** Brings the first new part under the reader's eyes. @param {Table} table @param {string[]} keys */
function turnTo({ ui }, keys) {
  const fresh = keys.find((key) => !ui.pageParts?.includes(key));
  ui.pageParts = keys;
  if (!fresh) return;
  onceDrawn(() => {
    const [scene, part] = [".scene", `.book [data-part="${fresh}"]`].map((each) => document.querySelector(each));
    if (!scene) return;
    /** @param {Element} node */
    const top = (node) => scene.scrollTop + node.getBoundingClientRect().top - scene.getBoundingClientRect().top;
    // The rolls above an outcome must not push its words out of sight.
    const words = part?.querySelector(".news + .revealed");
    const least = words
      ? top(words) + Math.min(words.clientHeight + 10, scene.clientHeight * 0.6) - scene.clientHeight
      : 0;
    if (fresh === keys[0]) scene.scrollTo(0, least);
    else if (part) scene.scrollTo(0, Math.max(least, top(part) - 40));
  });
}
