// What has been read aloud or handed out, an adventure's ending, and the recap that opens a new night.

import { attempt, openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { told } from "../notebook/written.js";
import { store, stored } from "../stored.js";
import { offerButton } from "./offers.js";

const MOST_IN_THE_ENDING = 8;

/** @param {Table} table */
export function pictureView(table, id, title) {
  const image = () => h("img", { src: table.picture(id), alt: title });
  const takenBack = () => !table.gm && !table.screen.story.revealed.some((shown) => shown.picture === id);
  const enlarge = () =>
    openSheet({
      title,
      size: "wide",
      body: (sheet) => (takenBack() ? queueMicrotask(sheet.close) : h(".picture", image())),
    });
  return (
    id &&
    (table.screen.seat.tv
      ? h(".picture", image())
      : h("button.picture.bare", { title: "Enlarge", onclick: enlarge }, image()))
  );
}

/** For the GM: who has it. @param {Shapes.Revealed} shown */
export function holdersTag({ holders = [], private: forSome }) {
  return forSome
    ? h("span.tag.critical", icon("lock"), `Only ${holders.join(", ") || "some"}`)
    : h("span.tag.good", icon("people"), "Everyone");
}

/** @param {Table} table @param {Shapes.Revealed} shown @param {{ closes?: boolean }} [options] */
export function revealedView(table, shown, { closes = false } = {}) {
  const label = `Put ${shown.title} with my handouts`;
  return h(
    ".revealed",
    { key: shown.key, class: { handout: shown.handout } },
    h(
      "h3",
      icon(shown.handout ? "scroll" : "book"),
      h("span.grow", shown.title),
      table.gm ? holdersTag(shown) : shown.private && h("span.tag.critical", icon("lock"), "Not for everyone"),
      closes &&
        h(
          "button.quiet.round",
          { "aria-label": label, title: label, onclick: () => pocket(table, shown) },
          icon("close"),
        ),
    ),
    pictureView(table, shown.picture, shown.title),
    told(shown.html),
    shown.offers &&
      h(
        ".offers",
        shown.offers.map((offer) => offerButton(table, offer, { about: shown.title })),
      ),
  );
}

/** The keys of the handouts that this seat has closed. @param {Table} table @returns {string[]} */
function pocketed(table) {
  const name = `pocketed ${table.base} ${table.screen.seat.id}`;
  const keys = (table.ui.pocketed ??= stored(name) ?? []);
  // One that is given again after its scene is news once more.
  const still = keys.filter((key) => table.screen.story.revealed.some((each) => each.key === key && !each.past));
  if (still.length < keys.length) store(name, (table.ui.pocketed = still));
  return still;
}

/** @param {Table} table @param {Shapes.Revealed} shown */
function pocket(table, shown) {
  const keys = [...pocketed(table), shown.key];
  store(`pocketed ${table.base} ${table.screen.seat.id}`, keys);
  table.choose("pocketed", keys);
}

/**
 * What is before this seat now, the newest first: the latest words, and the handouts that came after them.
 * A scene that the party has come back to has only its title, so the words that led there stay.
 * @param {Table} table
 */
export function onShow(table) {
  const { story, fight } = table.screen;
  const closed = pocketed(table);
  const fresh = fight.on ? [] : story.revealed.filter((each) => !each.past && !closed.includes(each.key));
  const worded = fresh.findLastIndex((each) => !each.handout && each.text);
  return fresh.slice(Math.max(0, worded)).reverse();
}

/** Letters of full size that would fill the width of a TV. */
const TV_LETTERS = 1300;

/**
 * The one thing that the TV shows of the scene. Beside a map it has a `share` of the width, and its letters `fit` that.
 * @param {Table} table
 */
export function onStage(table) {
  const all = hasEnded(table) ? [] : onShow(table);
  const shown = all.find((each) => each.text || each.picture) ?? all[0];
  if (!shown) return null;
  const letters = shown.text?.length ?? 0;
  const share = Math.min(0.55, Math.max(0.38, letters / TV_LETTERS / 2));
  const fit = Math.min(1, Math.sqrt((TV_LETTERS * share) / letters));
  return { shown, key: shown.title + shown.text, letters, share, fit };
}

/** Whether an adventure has just ended: nothing has begun, or been handed out, since. @param {Table} table */
export function hasEnded(table) {
  const { story, feed, fight } = table.screen;
  const heading = feed.findLast((line) => line.tone === "heading" && !line.undone);
  const latest = story.ending && heading?.text.includes(story.ending.adventure);
  return Boolean(latest) && !fight.on && !onShow(table)[0]?.handout;
}

/** @param {Table} table */
export function endingView(table) {
  const { story, cards, evening } = table.screen;
  const wrapUp = () => table.open("evening/recaps", "openEnding");
  if (!story.ending || !hasEnded(table)) return null;
  const { adventure, defeat } = story.ending;
  const words = story.revealed.findLast((each) => !each.handout && each.text);
  const heroes = cards.filter((card) => card.hero).slice(0, MOST_IN_THE_ENDING);
  return h(
    ".finale.banner",
    { key: "finale", class: { defeat }, style: { "--letters": words?.text?.length ?? 0 } },
    h("span.crest", icon(defeat ? "skull" : "crown")),
    h("p.eyebrow", adventure),
    h("h3", defeat ? "Defeat" : "The End"),
    told(words?.html),
    h(
      "ul.finale-party",
      heroes.map((card, n) => h("li", { key: card.id, style: { "--n": n } }, medal(card), card.name)),
    ),
    table.gm &&
      (evening.on || !evening.number) &&
      h("button.once", { onclick: wrapUp }, icon("bed"), "Wrap up for tonight"),
  );
}

/**
 * What is on show, and all the rest folded under it. In a fight, and for the GM, it is all folded.
 * @param {Table} table
 */
export function revealedList(table) {
  const ending = !table.gm && endingView(table);
  const open = table.gm || ending ? [] : onShow(table);
  const folded = table.screen.story.revealed.filter((each) => !open.includes(each)).reverse();
  const title = table.gm ? "Shown to the players" : open.length ? "Earlier, and handouts" : "The scene and handouts";
  return [
    ending || open.map((shown) => revealedView(table, shown, { closes: shown.handout })),
    folded.length > 0 &&
      h(
        "details.earlier.fold.panel.card",
        h("summary", h("h3", icon("scroll"), `${title} (${folded.length})`)),
        h(
          ".panel-body",
          folded.map((shown) => revealedView(table, shown)),
        ),
      ),
  ];
}

/** What a stage with no words on it shows: the latest chapter's heading, or the game's name. @param {Table} table */
export function playbill({ screen: { game, fight, feed } }) {
  const chapter = !fight.result && feed.findLast((line) => line.tone === "heading" && !line.undone);
  return h("p.playbill.banner.display", h("span.crest", icon(game.icon)), chapter ? chapter.text : game.title);
}

/** @param {Table} table */
export async function offerRecap(table) {
  const name = `recap ${table.base}`;
  const last = table.screen.feed.findLast((line) => line.kind === "event")?.id ?? 0;
  if (!table.screen.new_night || table.screen.evening.number > 0 || stored(name, "sessionStorage") === last) return;
  store(name, last, "sessionStorage");
  openRecap(table, { unasked: true });
}

/** @param {Table} table */
export async function openRecap(table, { unasked = false } = {}) {
  if (table.screen.evening.number > 0 && (await table.open("evening/recaps", "openRecaps"))) return;
  const lines = await attempt(() => table.api.get("/recap"));
  if (!lines || (unasked && !lines.length)) return;
  openSheet({
    title: "The story so far",
    icon: "scroll",
    body: (sheet) => {
      // Nobody taps a TV: there the recap goes when play begins.
      if (table.screen.seat.tv && !table.screen.new_night) queueMicrotask(sheet.close);
      return lines.length
        ? h(
            "ol.recap",
            lines.map((text) => h("li.prose", text)),
          )
        : h("p", "Nothing has happened yet.");
    },
    foot: (sheet) => h("button.primary.big", { autofocus: true, onclick: sheet.close }, "Play on"),
  });
}
