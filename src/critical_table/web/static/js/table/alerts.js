// Making news plain at once: the tab's title, a buzz, the right pane, and words for screen readers.

import { announce, sheetIsOpen, toast } from "../dialog.js";
import { sound } from "../show/sound.js";

const MOST_SPOKEN = 12;

/**
 * A fight is waiting for this seat: for a player's own character, or for one of the GM's foes.
 * @param {Shapes.Screen} screen
 */
export function isMyTurn(screen) {
  return screen.cards.some((card) => card.due && (screen.seat.gm ? !card.hero : card.mine || card.led));
}

/** A check awaits one of this seat's characters, outside a fight. @param {Shapes.Screen} screen */
export function wantsRoll({ cards, board, fight }) {
  const mine = cards.filter((card) => card.mine);
  const panels = [board, ...mine].flatMap((part) => part.panels ?? []).filter((panel) => panel.urgent);
  const offers = [...mine, ...panels, ...panels.flatMap((panel) => panel.rows ?? [])].flatMap(
    (part) => part.offers ?? [],
  );
  return !fight.on && mine.length > 0 && offers.some((offer) => offer.called);
}

/** @param {Shapes.Screen} screen @param {Shapes.Card} card */
export function onPhone({ seats, online }, card) {
  return seats.some((seat) => seat.characters.includes(card.id) && online.includes(seat.id));
}

/**
 * The GM also answers for whoever has no phone at the table.
 * @param {Shapes.Screen} screen
 * @param {Shapes.Question} question
 */
export function isMyQuestion(screen, question) {
  const hero = screen.cards.find((card) => card.id === question.figure);
  return question.yours || Boolean(hero && !onPhone(screen, hero));
}

export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

/** @param {Table} table @param {Shapes.Screen | undefined} before @param {Shapes.Line[]} freshLines */
export function alertTo(table, before, freshLines) {
  const { screen } = table;
  /** @param {Shapes.Screen | undefined} each */
  const own = (each) => each?.questions.filter((question) => isMyQuestion(each, question)) ?? [];
  const question = own(screen).find(({ id }) => !own(before).some((old) => old.id === id));
  const turn = isMyTurn(screen) && !(before && isMyTurn(before) && before.fight.round === screen.fight.round);
  const called = wantsRoll(screen) && !(before && wantsRoll(before));
  const call = own(screen).length ? "Your decision" : isMyTurn(screen) ? "Your turn" : wantsRoll(screen) && "Your roll";
  document.title = `${call ? `▶ ${call} · ` : ""}${screen.name}`;
  if (!before) return;

  const headline = screen.board.headline !== before.board.headline && screen.board.headline;
  const told = freshLines.filter((line) => line.tone !== "detail").map((line) => line.text);
  announce([...told.slice(-MOST_SPOKEN), turn && "Your turn.", headline, question?.prompt].filter(Boolean));
  mention(table, before, freshLines);
  if (freshLines.length && table.ui.justActed) {
    table.ui.justActed = false;
    const step = nextStep(screen, before);
    if (step) table.choose("pane", "play");
    if (freshLines.some((line) => line.dice.length)) onceDrawn(() => bringIntoView(".tray"));
    if (step) onceDrawn(() => bringIntoView(`.play [data-panel="${CSS.escape(panelId(step))}"]`));
  }
  if (!question && !turn && !called) return;
  if (!screen.seat.gm) buzz();
  onceDrawn(() => (sheetIsOpen() ? screen.seat.gm || question || toast(`${call}!`, "warning") : lead(table, question)));
}

/** A game need give ids only to panels whose titles do not tell them apart. @param {Shapes.Panel} panel */
export function panelId(panel) {
  return panel.id ?? panel.title;
}

/** A panel that has just come, with a big button in it. @param {Shapes.Screen} screen @param {Shapes.Screen} before */
function nextStep({ board }, before) {
  /** @param {Shapes.Panel} panel */
  const fresh = (panel) => !before.board.panels?.some((old) => panelId(old) === panelId(panel));
  return board.panels?.find((panel) => fresh(panel) && panel.offers?.some((offer) => offer.primary));
}

/**
 * Points out what has come to a part of the page that is out of sight.
 * @param {Table} table
 * @param {Shapes.Screen} before
 * @param {Shapes.Line[]} freshLines
 */
function mention(table, before, freshLines) {
  const { seat, story, paused, fight } = table.screen;
  const hidden = (selector) => sheetIsOpen() || !document.querySelector(selector)?.clientHeight;
  const whisper = freshLines.findLast((line) => line.kind === "whisper" && line.by !== seat.name);
  // Others may be looking at the phone, so the words themselves stay in the log.
  if (whisper && hidden(".pane.log")) toast(`${whisper.by} whispers to you. It is in the log.`);
  const lot = freshLines.findLast((line) => line.lot);
  if (lot) toast(lot.text, "warning");
  if (paused && !before.paused && sheetIsOpen()) toast("The scene is paused.", "warning");
  if (story.ending && !before.story.ending) {
    sound(story.ending.defeat ? "defeat" : "victory");
    if (!seat.tv) table.choose("pane", "play");
  }
  const shown = story.revealed.at(-1);
  const fresh = shown && !shown.past && !before.story.revealed.some((old) => old.key === shown.key && !old.past);
  if (!fresh || seat.gm || seat.tv) return;
  if (!hidden(".pane.play") && !fight.on)
    onceDrawn(() => document.querySelector(".scene:not(:has(> .book))")?.scrollTo(0, 0));
  else if (shown.handout || !fight.on) toast(`New under Play: ${shown.title}`);
}

/** Runs after the redraw that is under way, which is a microtask. */
export function onceDrawn(work) {
  setTimeout(work);
}

export function bringIntoView(selector) {
  document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/**
 * Shows what is wanted and puts the keyboard there, unless that would interrupt typing.
 * @param {Table} table
 * @param {Shapes.Question | undefined} question
 */
function lead(table, question) {
  if (document.activeElement?.matches("input, textarea, select")) return;
  const focus = (selector) =>
    /** @type {HTMLElement} */ (document.querySelector(selector))?.focus({ preventScroll: !question });
  if (question) focus(".question.yours");
  else table.choose("pane", "play");
  if (table.gm && question) return;
  onceDrawn(() => {
    document.querySelector(".scene:not(:has(> .book))")?.scrollTo(0, 0);
    if (document.activeElement === document.body && !table.gm && matchMedia("(pointer: fine)").matches)
      focus(".play .lead");
  });
}
