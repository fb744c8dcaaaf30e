// The ways in to the coach. The rest of it is fetched at the first tap.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { tile } from "../table/dock.js";

const ASK = "What should I do?";

/** @param {Table} table */
export function hasCoach({ gm, screen }) {
  return gm || screen.coach;
}

/** @param {Table} table @param {Shapes.Card | undefined} card */
export function coachTile(table, card) {
  const open = () => table.open("coach/advice", "openAdvice", { who: card?.id });
  const wanted = hasCoach(table) && table.screen.fight.on && card?.due;
  return wanted && tile(ASK, "bulb", open);
}

/** Beside the name of whoever is due, on the GM's screen. @param {Table} table @param {Shapes.Card} card */
export function coachAside(table, card, small) {
  const open = () => table.open("coach/advice", "openAdvice", { who: card.id });
  const props = { key: "coach", class: { round: small }, title: ASK, "aria-label": ASK, onclick: open };
  return table.screen.fight.on && card.due && h("button", props, icon("bulb"), !small && ASK);
}

/** @param {Table} table @param {Shapes.Question} question */
export function coachButton(table, question) {
  const open = () => table.open("coach/advice", "openAdvice", { question: question.id });
  const wanted = hasCoach(table) && table.screen.fight.on && question.advisable && question.options.length > 1;
  return wanted && h("button.quiet.opener", { key: "coach", onclick: open }, icon("bulb"), ASK);
}

/** @param {Table} table */
export function reviewTile(table) {
  const open = () => table.open("coach/review", "openReview");
  return hasCoach(table) && table.screen.spoils && tile("Look back", "chart", open);
}
