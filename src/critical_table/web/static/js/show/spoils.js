// How a fight ended: who was beaten, what was won, and who did what.

import { hasCoach } from "../coach/buttons.js";
import { element, h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { wantsRoll } from "../table/alerts.js";
import { hand, isWanted } from "./prize_cards.js";

const ENDINGS = {
  won: { title: "Victory", verb: "Won", icon: "crown", sound: "victory" },
  lost: { title: "Defeat", verb: "Lost", icon: "skull", sound: "defeat" },
  ended: { title: "The fight is over", verb: "Ended", icon: "flag", sound: "success" },
};
const MOST_FOES = 8;
const MOST_DEEDS = 6;
const MOST_PRIZES = 3;

const several = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

/**
 * It makes way when the GM moves on, or when this screen has something else to show.
 * @param {Table} table @param {Shapes.Spoils} spoils @param {Shapes.Card[]} cards
 * @returns {import("./prize_layer.js").Showing}
 */
export function showing(table, spoils, cards) {
  const { result, rounds, prizes, move } = spoils;
  const { seat } = table.screen;
  const ending = ENDINGS[result];
  const foes = cards.filter((card) => spoils.foes.includes(card.id));
  const crowd = foes.length === 1 ? foes[0].name : several(foes.length, "foe");
  const span = `${ending.verb} in ${several(rounds, "round")}`;
  return {
    label: ending.title,
    look: `spoils ${result}`,
    sound: ending.sound,
    body: [
      h(".rays"),
      h(
        ".spoils-head",
        h("span.laurel", icon(ending.icon)),
        h("h2.display", ending.title),
        h("p", foes.length ? `${span}, against ${crowd}` : span),
        h(
          ".trophies",
          foes.slice(0, MOST_FOES).map((foe) => h("span.trophy", { class: { beaten: foe.down } }, medal(foe))),
        ),
      ),
      hasCoach(table) && result !== "ended" && glance(table),
      h(
        ".spoils-body",
        { tabindex: seat.tv ? null : 0 },
        deedList(spoils.deeds, cards),
        prizes.length > 0 &&
          h(
            ".winnings",
            h("h3.eyebrow", result === "won" ? "Spoils" : "What you keep"),
            hand(prizes, cards, { most: MOST_PRIZES, each: false }),
          ),
      ),
    ],
    shortest: seat.gm ? 0 : seat.tv ? 6000 : 3000,
    longest: seat.tv ? 90_000 : 20_000,
    stands: () => !table.screen.fight.on,
    current: () => table.screen.spoils?.move === move && !hasMovedOn(table.screen, move),
  };
}

/** The chart of the party's chances, which comes when it has been worked out. @param {Table} table */
function glance(table) {
  const holder = element(".swing-glance");
  table.open("coach/review", "fillGlance", holder);
  return holder;
}

/** @param {Shapes.Screen} screen @param {string} move */
function hasMovedOn(screen, move) {
  if (!screen.seat.tv) return isWanted(screen) || wantsRoll(screen);
  return screen.feed.findLast((line) => line.move && !line.undone)?.move !== move;
}

/** One's own hero comes first, and then those who did most. @param {Shapes.Deed[]} deeds @param {Shapes.Card[]} cards */
function deedList(deeds, cards) {
  const rows = deeds
    .flatMap((deed) => cards.filter(({ id }) => id === deed.who).map((card) => ({ deed, card })))
    .sort((a, b) => Number(b.card.mine) - Number(a.card.mine) || b.deed.dealt - a.deed.dealt);
  const row = ({ deed, card }, place) =>
    h(
      "li.deed",
      { class: { mine: card.mine, fell: card.down }, style: { "--place": place } },
      medal(card),
      h(".deed-words", h("p.deed-title.display", deed.title), h("p.deed-name", card.name), tallies(deed)),
    );
  return h(
    ".deeds",
    h("h3.eyebrow", "Deeds"),
    h("ul.deed-list", rows.slice(0, MOST_DEEDS).map(row)),
    rows.length > MOST_DEEDS && h("p.soft", `And ${rows.length - MOST_DEEDS} more`),
  );
}

/** A game that cues no blows still has its rolls. @param {Shapes.Deed} deed */
function tallies({ dealt, felled, taken, rolls }) {
  const tally = (count, name, word) => count > 0 && h("span", icon(name), h("b", count), ` ${word}`);
  return h(
    "p.deed-tallies",
    tally(dealt, "sword", "dealt"),
    tally(felled, "skull", "felled"),
    tally(taken, "shield", "taken"),
    !dealt && tally(rolls, "dice", rolls === 1 ? "roll" : "rolls"),
  );
}
