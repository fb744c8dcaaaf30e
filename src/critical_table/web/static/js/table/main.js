// The table's page. The key says whose screen it is: the GM's, a player's or the TV's.

import { Api, HOW_TO_REACH, keyInAddress } from "../api.js";
import { guardBack } from "../back.js";
import { bitmap, prepareBitmap } from "../bitmaps.js";
import { keepOnTop, redrawSheets, toast } from "../dialog.js";
import { find, h, patch } from "../dom.js";
import { BASE, door } from "../door.js";
import { resumeDraft } from "../library/drafts.js";
import { resumeWriting } from "../notebook/button.js";
import { attendEvening } from "../evening/scene.js";
import { watch } from "../show/queue.js";
import { store, stored } from "../stored.js";
import { wearLook } from "../theme.js";
import { alertTo } from "./alerts.js";
import { connect } from "./connection.js";
import { reopenForm } from "./form.js";
import { loadHelp } from "./help.js";
import { takeLines } from "./lines.js";
import { showBusy } from "./pressed.js";
import { ownQuestions } from "./questions.js";
import { mentionReturns, returningCards } from "./returning.js";
import { offerRecap } from "./story.js";
import { Table, unloadable } from "./table.js";

const VIEWS = { gm: "./gm/view.js", player: "./player.js", tv: "./tv.js" };
const [DOUBLE_TAP, SLOW_DOUBLE_TAP] = [350, 900];
/** What leaves at a tap, or is covered by a form: a move's button, a prize and a roll's banner among them. */
const UNCOVERS = ".uncovers, .offer, .roll-now, .showing, .moment";
const FACE_PIXELS = 384;
const MOST_BACKDROP_PIXELS = 1440;
const page = find("#page");

// A tab keeps its own key, so that one browser can show the GM's screen, a player's and the TV's.
// A player's and the TV's address say which they are, so that neither ever falls back on the GM's key.
const marked = ["player", "tv"].find((role) => location.search === `?${role}`);
const keyNames = (marked ? [marked] : Object.keys(VIEWS)).map((role) => `key ${BASE} ${role}`);
const wantsAnEvening = location.hash.endsWith("&then=evening") || stored(`evening wanted ${BASE}`, "sessionStorage");
store(`evening wanted ${BASE}`, null, "sessionStorage");
const key =
  keyInAddress() ?? stored(`key ${BASE}`, "sessionStorage") ?? keyNames.map((name) => stored(name)).find(Boolean);
const api = new Api(`${BASE}api`, key);
/** Set by the first screen. @type {Table | undefined} */
let table;
let view, shut, drawing;

function redraw() {
  drawing ??= Promise.resolve().then(() => {
    drawing = null;
    if (!table || !view || shut) return;
    patch(page, view(table), returningCards(table));
    redrawSheets();
    table.tool("show/prizes")?.attend(table);
    attendEvening(table);
    showBusy(table.busy);
    page.dataset.revision = table.busy ? "" : String(table.screen.revision);
  });
}

/** @param {Shapes.Screen} screen */
async function onscreen(screen) {
  const before = table?.screen;
  // The table has gone to the narrator or back, and this key now opens another seat.
  if (before && before.seat.id !== screen.seat.id) return ((shut = true), location.reload());
  table ??= new Table(api, screen, redraw);
  table.screen = screen;
  table.connected = true;
  dress(screen);
  const fresh = takeLines(table, { opening: !before });
  // What was read out to a screen reader stays on the page, and may just have been taken back.
  if (fresh.some((line) => line.kind === "trace")) document.querySelector(".announcer")?.replaceChildren();
  alertTo(table, before, fresh);
  if (before) mentionReturns(table, before);
  if (!screen.seat.gm && !screen.seat.tv) mentionUndo(fresh);
  if (before) return redraw();
  const role = screen.seat.gm ? "gm" : screen.seat.tv ? "tv" : "player";
  store(`key ${BASE} ${table.inCharge ? "gm" : role}`, key);
  history.replaceState(history.state, "", table.inCharge ? BASE : `${BASE}?${role}`);
  if (matchMedia("(pointer: coarse)").matches) guardBack(() => toast("Go back once more to leave the table."));
  wearLook(screen.game).dataset.role = role;
  loadHelp(table);
  resumeWriting(table);
  const module = await import(VIEWS[role]).catch(unloadable);
  if (!module) return;
  view = await module.start(table);
  redraw();
  if (wantsAnEvening && screen.seat.gm) table.open("generator/maker", "openMaker");
  else if (!resumeDraft(table) && !reopenForm(table)) offerRecap(table);
}

/** Hangs the backdrop, and swaps it and the faces for their pixels once those are made. @param {Shapes.Screen} screen */
async function dress({ backdrop, cards }) {
  const hang = () => {
    document.documentElement.style.setProperty("--backdrop", `url("${bitmap(table?.screen.backdrop ?? backdrop)}")`);
  };
  const shown = () => [backdrop, ...cards.map(({ face }) => face ?? "")].map(bitmap).join();
  const before = shown();
  hang();
  const tall = Math.max(innerHeight, (innerWidth * 9) / 16) * devicePixelRatio;
  for (const { face } of cards) prepareBitmap(face ?? "", FACE_PIXELS);
  await prepareBitmap(backdrop, Math.min(MOST_BACKDROP_PIXELS, Math.round(tall)), "image/jpeg");
  if (shown() === before) return;
  hang();
  redraw();
}

/** The log is out of sight on a phone. @param {Shapes.Line[]} fresh */
function mentionUndo(fresh) {
  const own = fresh.filter((line) => line.yours);
  if (own.length)
    toast(
      own
        .map((line) => line.text)
        .slice(-3)
        .join(" "),
      "warning",
    );
}

function ondown() {
  if (table) {
    table.connected = false;
    return redraw();
  }
  patch(page, door({ title: "Looking for the table…" }, h("p", HOW_TO_REACH)));
}

/** The tab holds on to its dead key, so that a reload is refused again and takes up no other. */
function onrefused() {
  shut = true;
  for (const name of keyNames) if (stored(name) === key) store(name, null);
  for (const sheet of document.querySelectorAll("dialog")) sheet.close();
  const seatless = () =>
    door(
      { emblem: "lock", title: "This device has no seat" },
      h(
        "p",
        "Players scan the QR code on the GM's screen to take one, or to ask for theirs back. The GM opens the table from the lobby.",
      ),
      stored(`key ${BASE} join`) && h("a.button.primary.big", { href: `${BASE}join` }, "Take a seat"),
    );
  const oldLink = () =>
    door({ emblem: "tv", title: "This TV link has been replaced" }, h("p", "The GM has the new one under Invite."));
  patch(page, location.search === "?tv" ? oldLink() : seatless());
}

/**
 * The second tap of a double tap must not make a move, whichever button has come under the finger by then.
 * After a tap that `UNCOVERS` something else, it must not press anything, nor reach the map.
 * A called roll's second button spends something, and comes just where the story's way on was, so it waits longer.
 */
function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity, x: 0, y: 0 };
  let [uncovered, wentOn] = [false, false];
  const follows = (event, within) =>
    Math.hypot(event.x - last.x, event.y - last.y) < 30 && event.timeStamp - last.timeStamp < within;
  const onclick = (event) => {
    const touched = matchMedia("(pointer: coarse)").matches && event.detail > 0;
    const within = wentOn && event.target.closest(".leads > * ~ *") ? SLOW_DOUBLE_TAP : DOUBLE_TAP;
    const again = event.detail === 2 || (touched && follows(event, within));
    const ignored = again && (uncovered || event.target.closest(".once"));
    last = event;
    uncovered = Boolean(event.target.closest(UNCOVERS));
    wentOn = Boolean(event.target.closest(".way"));
    if (!ignored) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // The map goes by presses, and waits for no click.
  const onpress = (event) =>
    uncovered && follows(event, DOUBLE_TAP) && event.target.closest(".mat-view") && event.stopPropagation();
  addEventListener("click", onclick, true);
  addEventListener("pointerdown", onpress, true);
}

/** Until a device has been shown all that came of its own move, a tap on a move's button only skips the show. */
function ignoreSkippingTaps() {
  const onclick = (event) => {
    const behind = table?.busy && "withheld" in table.screen;
    if (!behind || !event.target.closest("main .once")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onclick, true);
}

addEventListener("hashchange", () => location.reload());
keepOnTop(() => table && !shut && ownQuestions(table), redraw);
ignoreDoubleTaps();
ignoreSkippingTaps();
if (key) {
  store(`key ${BASE}`, key, "sessionStorage");
  connect(api, { onscreen: watch(() => table, onscreen), ondown, onrefused });
} else onrefused();
