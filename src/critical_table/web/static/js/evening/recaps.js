// Ending an evening with its recap, and reading it at the start of the next.

import { attempt, confirmed, openSheet, toast } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { Written } from "../notebook/written.js";
import { store, stored } from "../stored.js";
import "./parts.js";

/** @typedef {{ evening: number, title: string, html: string, missed: boolean }} Recap */

const LONGEST = 10_000;
/** The room that one takes on a TV, in letters. */
const A_PICTURE = 1100;
const TYPING_PAUSE = 300;
const NOTICED_AFTER = 600;
const TV_SHOWS_FOR = 120_000;
/** @type {Sheet | undefined} */
let curtain;

/** Its links lead into the journal, which a TV has not. @param {Table} table */
function written(table) {
  const follow = ({ page = "" }) => !table.screen.seat.tv && table.open("notebook/open", "openNotebook", page);
  const text = new Written(follow);
  text.node.className = "recap-text";
  return text;
}

/** Phones on plain HTTP have no `navigator.clipboard`. @param {string} title @param {HTMLElement} node */
function copy(title, node) {
  const lines = [...node.querySelectorAll(":scope > :not(ul, ol), :scope > * > li")].map(
    (each) => `${each.tagName === "LI" ? "- " : "\n"}${each.textContent?.trim()}`,
  );
  const oncopy = (event) => (
    event.clipboardData.setData("text/plain", [title, ...lines].join("\n")), event.preventDefault()
  );
  getSelection()?.selectAllChildren(node);
  document.addEventListener("copy", oncopy);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", oncopy);
  if (copied) getSelection()?.removeAllRanges();
  toast(
    copied ? "Copied. Paste it into your group's chat." : "It is selected: copy it with your browser.",
    copied ? "good" : "warning",
  );
}

/** It waits for the fights' charts, which can take a while. Nothing if the GM gives up. @param {Table} table */
async function draft(table) {
  let wanted = true;
  /** @type {Sheet | undefined} */
  let waiting;
  const body = () => h("p", { role: "status" }, "Looking back over the evening and its fights…");
  const wait = () =>
    (waiting = openSheet({ title: "One moment", icon: "scroll", body, onclose: () => (wanted = false) }));
  const timer = setTimeout(wait, NOTICED_AFTER);
  const drafted = await attempt(() => table.api.get("/recaps/draft"));
  clearTimeout(timer);
  if (!wanted) return;
  waiting?.close();
  return drafted;
}

/** @param {Table} table */
export async function openEnding(table) {
  const drafted = await draft(table);
  if (!drafted) return;
  const title = `Evening ${table.screen.evening.number || 1}`;
  const place = `recap ${table.base} ${title}`;
  const preview = written(table);
  const page = preview.node;
  let text = stored(place) ?? (drafted.written || drafted.text);
  let timer;
  const show = async () => {
    const sent = text;
    const reply = await table.api.post("/recaps/preview", { text }).catch(console.warn);
    if (reply && sent === text) preview.showing(reply.html);
  };
  const type = (typed) => {
    store(place, (text = typed));
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_PAUSE);
    table.redraw();
  };
  const afresh = async () =>
    (await confirmed("Draft it afresh?", { text: "What you wrote here is replaced.", yes: "Draft afresh" })) &&
    type(drafted.text);
  const end = async () => {
    if (!(await table.act("end_evening", { recap: text }))) return;
    store(place, null);
    sheet.close();
  };
  const sheet = openSheet({
    title: `The tale of ${title.toLowerCase()}`,
    icon: "scroll",
    size: "wide",
    body: () =>
      h(
        ".recap-desk",
        h(
          "label.field",
          h("span", "Your words"),
          h("textarea.notes", { maxlength: LONGEST, value: text, oninput: (event) => type(event.currentTarget.value) }),
          h("small", "Drafted only from what everyone was told. Moments that you pin in the log are in it too."),
        ),
        h(
          ".revealed.recap-page",
          { tabindex: 0, role: "group", "aria-label": "As players will read it" },
          h("h3", icon("scroll"), title),
          page,
        ),
      ),
    foot: () => [
      table.screen.evening.unfinished && h("p.notice.warning", icon("warning"), table.screen.evening.unfinished),
      text !== drafted.text && h("button", { onclick: afresh }, icon("undo"), "Draft afresh"),
      h("button", { onclick: () => copy(title, page) }, "Copy as text"),
      h("button.primary.big.once", { onclick: end }, icon("bed"), "End the evening"),
    ],
  });
  show();
}

/**
 * The last recap, and any before it that this player missed. A device that is `arriving` sees each only once.
 * @param {Table} table
 */
export async function raiseCurtain(table, { arriving = false }) {
  const { evening, seat, new_night: late } = table.screen;
  const [place, now] = [`curtain ${table.base} ${seat.id}`, `${evening.number} ${evening.on} ${late}`];
  const seen = stored(place) === now;
  store(place, now);
  if ((arriving && (seen || seat.gm || seat.tv)) || (seat.gm && !evening.on)) return;
  /** @type {Recap[]} */
  const all = await table.api.get("/recaps").catch(() => []);
  const shown = all.slice(all.findLastIndex((each, n) => !each.missed && n < all.length - 1) + 1);
  const title = shown.some((each) => each.missed)
    ? "While you were away"
    : evening.on
      ? "Previously…"
      : "The tale of tonight";
  if (shown.length) read(table, title, shown, evening.on ? "Play on" : "Good night");
}

/** Whether there were any to show. @param {Table} table */
export async function openRecaps(table) {
  /** @type {Recap[]} */
  const all = (await attempt(() => table.api.get("/recaps"))) ?? [];
  if (all.length) read(table, "The story so far", all.reverse(), "Play on");
  return all.length > 0;
}

/** @param {Table} table @param {Recap[]} recaps */
function read(table, title, recaps, leave) {
  const { tv } = table.screen.seat;
  const pages = recaps.map((recap) => ({ ...recap, node: written(table).showing(recap.html) }));
  const lastMove = () => table.screen.feed.findLast((line) => line.kind === "event" && !line.undone)?.id;
  const opened = lastMove();
  /** @param {(typeof pages)[number]} page */
  const view = ({ evening, title, missed, node }) =>
    h(
      ".revealed.recap-page",
      {
        key: evening,
        style: { "--letters": (node.textContent?.length ?? 0) + A_PICTURE * node.querySelectorAll("img").length },
      },
      h("h3", icon("scroll"), title, missed && h("span.tag.warning", "You missed this one")),
      node,
      !tv && h("button.quiet", { onclick: () => copy(title, node) }, "Copy as text"),
    );
  curtain?.close();
  const sheet = (curtain = openSheet({
    title,
    icon: "moon",
    size: tv ? "full curtain banner" : "curtain",
    // Nobody taps a TV: there it goes when play begins.
    body: (sheet) => (tv && lastMove() !== opened ? queueMicrotask(sheet.close) : h(".stack", pages.map(view))),
    foot: (sheet) => !tv && h("button.primary.big", { autofocus: true, onclick: sheet.close }, leave),
  }));
  if (tv && table.screen.evening.on) setTimeout(sheet.close, TV_SHOWS_FOR);
}
