// Making news plain at once: the tab's title, a buzz, the right pane, and words for screen readers.

import { announce, sheetIsOpen, toast } from "../dialog.js";

const MOST_SPOKEN = 12;

/** A fight is waiting for this seat: for a player's own character, or for one of the GM's foes. */
export function isMyTurn(screen) {
  return screen.cards.some((card) => card.due && (screen.seat.gm ? !card.hero : card.mine));
}

export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

export function alertTo(table, before, freshLines) {
  const { screen } = table;
  const own = (each) => each?.questions.filter((question) => question.yours) ?? [];
  const question = own(screen).find(({ id }) => !own(before).some((old) => old.id === id));
  const turn = isMyTurn(screen) && !(before && isMyTurn(before) && before.fight.round === screen.fight.round);
  const called = wantsRoll(screen) && !(before && wantsRoll(before));
  const call = own(screen).length ? "Your decision" : isMyTurn(screen) ? "Your turn" : wantsRoll(screen) && "Your roll";
  document.title = `${call ? `▶ ${call} · ` : ""}${screen.name}`;
  if (!before) return;

  const headline = screen.board.headline !== before.board.headline && screen.board.headline;
  const told = freshLines.filter((line) => line.tone !== "detail").map((line) => line.text);
  announce([...told.slice(-MOST_SPOKEN), turn && "Your turn.", headline, question?.prompt].filter(Boolean));
  if (!question && !turn && !called) return;
  if (!screen.seat.gm) buzz();
  setTimeout(() => (sheetIsOpen() ? screen.seat.gm || toast(`${call}!`, "warning") : lead(table, question)), 60);
}

function wantsRoll(screen) {
  const rolls = (card) => card.mine && card.offers?.some((offer) => offer.primary && offer.rolls);
  return !screen.fight.on && screen.cards.some(rolls) && Boolean(screen.board.panels?.some((panel) => panel.urgent));
}

/** Shows what is wanted, unless that would interrupt typing. */
function lead(table, question) {
  if (document.activeElement?.matches("input, textarea, select")) return;
  if (!question && table.ui.pane !== "play") table.choose("pane", "play");
  document.querySelector(".pane.play")?.scrollTo(0, 0);
  if (question) /** @type {HTMLElement} */ (document.querySelector(".question.yours"))?.focus();
}
