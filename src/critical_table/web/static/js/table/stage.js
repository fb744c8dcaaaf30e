// The strip above everything: the round, the turn order, what happens next, and the turn timer.

import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { buzz, isMyTurn, wantsRoll } from "./alerts.js";
import { clockStrip } from "./hands/clocks.js";
import { healthBar } from "./meters.js";
import { isChoosing } from "./narrator/ways.js";
import { hasEnded } from "./story.js";

const RESULTS = { won: ["crown", "Victory"], lost: ["skull", "Defeat"] };
const LONGEST_LINE = 8;
const clock = { turn: "", started: 0, timer: 0, nudged: false };

/** @param {Table} table */
export function stage(table, ...beside) {
  const { screen } = table;
  const { fight, board, waiting_for: waiting } = screen;
  const choosing = isChoosing(screen);
  const mine = !table.gm && !choosing && (isMyTurn(screen) ? "Your turn!" : wantsRoll(screen) && "Your roll!");
  const result =
    !fight.on &&
    screen.cards.some((card) => !card.hero && (card.down || fight.result === "lost")) &&
    fight.result &&
    RESULTS[fight.result];
  const clocks = clockStrip(table);
  // A game's headline speaks of its GM, so with none it is kept for when a hero is due.
  const told = screen.narration && screen.narration.kind !== "wait";
  const over = !table.gm && !mine && hasEnded(table);
  const idle = screen.narration?.kind === "idle" ? "The narrator has the next move." : "";
  const own = told ? (result ? "The fight is over." : idle) : over ? "The adventure is over." : board.headline;
  if (!clocks && !fight.on && !result && !mine && !own && !waiting.length && !table.gm) return null;
  const timer = turnTimer(table);
  const late = timer && clock.nudged && isMyTurn(screen);
  const asked = !table.gm && screen.questions.some((question) => question.yours);
  const usual = screen.opening ? `You are in. The ${screen.game.gm_title} will begin soon.` : own;
  const headline = mine && board.headline_id === "turn" ? "" : usual;
  return h(
    ".stage.banner",
    { class: { mine } },
    h(
      ".stage-words",
      fight.on && h("span.round-mark", h("small", "Round"), h("b.display", fight.round)),
      result && h("span.round-mark.result", icon(result[0]), h("small", result[1])),
      h(
        ".grow",
        mine && h("p.your-turn.display", mine),
        h("p.headline", asked ? "A decision is yours." : headline),
        late && h("p.waiting", { role: "alert" }, "Time is up. What do you do?"),
        waiting.length > 0 && h("p.waiting", icon("hourglass"), ` Waiting for ${waiting.join(" and ")}…`),
      ),
      timer,
    ),
    fight.on && turnOrder(table),
    beside,
    clocks,
  );
}

/** @param {Table} table */
function turnOrder(table) {
  /** @param {Shapes.Slot} slot */
  const slot = ({ id, acted }) => {
    const card = table.figure(id);
    const [health] = card.meters ?? [];
    return h(
      "li",
      {
        key: id,
        "data-figure": id,
        class: { due: card.due, acted, down: card.down, unseen: card.hidden },
        "aria-current": card.due || null,
        title: card.name,
      },
      medal(card),
      health && healthBar({ ...health, pips: false, mark: 0 }),
      card.down ? icon("close") : acted && !card.due && icon("check"),
      h(
        "span.order-name",
        inTwoLines(card.name).map((line) => h("span", line)),
      ),
      h("span.sr-only", card.down ? ", down" : card.due ? ", to act" : acted ? ", has acted" : ""),
    );
  };
  const { fight, cards } = table.screen;
  const several = cards.filter((card) => card.due).length > 1;
  return h("ol.order", { class: { several }, tabindex: 0, "aria-label": "Turn order" }, fight.order.map(slot));
}

/** A long name breaks at the space nearest to its middle, but never before the number that tells like foes apart. */
function inTwoLines(name) {
  const offCentre = (space) => Math.abs(space - name.length / 2);
  const [space] = [...name.matchAll(/ (?!\d+$)/g)]
    .map((match) => match.index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return name.length > LONGEST_LINE && space ? [name.slice(0, space + 1), name.slice(space + 1)] : [name];
}

/**
 * Counts down from when this device saw the turn begin. It only nudges: nothing happens at zero.
 * @param {Table} table
 */
function turnTimer(table) {
  const { board, fight, cards, paused } = table.screen;
  const turn = JSON.stringify([fight.round, cards.filter((card) => card.due).map((card) => card.id), paused]);
  if (turn !== clock.turn) {
    Object.assign(clock, { turn, started: Date.now(), nudged: false });
    requestAnimationFrame(showWhoIsDue);
  }
  clearTimeout(clock.timer);
  if (!board.nudge || paused) return null;
  const left = Math.max(0, board.nudge - Math.floor((Date.now() - clock.started) / 1000));
  if (left) clock.timer = setTimeout(table.redraw, 1000);
  else if (!clock.nudged && isMyTurn(table.screen) && !table.gm) {
    clock.nudged = true;
    buzz();
  }
  const props = {
    role: "timer",
    "aria-label": `${left} seconds left`,
    class: { up: !left },
    style: { "--share": left / board.nudge },
  };
  return h("span.timer", props, h("b", left || icon("hourglass")));
}

function showWhoIsDue() {
  const due = document.querySelector(".order .due");
  if (!(due instanceof HTMLElement)) return;
  due.parentElement?.scrollTo({ left: due.offsetLeft - due.parentElement.clientWidth / 2 + due.clientWidth / 2 });
}
