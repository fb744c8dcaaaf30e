// The party's chances in each check and fight of a page. The table's workers are asked for one at a time, the nearest
// to the caret first, and nothing is asked twice while the party stays as it is.

import { asRefusal } from "../api.js";
import { h } from "../dom.js";
import { medal } from "../door.js";
import { figure, percent } from "../numbers.js";

const NEEDS = { one: "One success is enough.", half: "Half of them must pass.", all: "All of them must pass." };

const toneOf = (chance, good, fair) => (chance >= good ? "good" : chance >= fair ? "warning" : "bad");

export class Chances {
  /** By trial: the answer, and the party that it was for. @type {Map<string, { party: string, odds: any }>} */
  #known = new Map();
  #asking = false;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  #party() {
    const heroes = this.desk.table.screen.cards.filter((card) => card.hero);
    return JSON.stringify(
      heroes.map(({ id, name, down, meters, stats, tags }) => [id, name, down, meters, stats, tags]),
    );
  }

  /** While a fight is on the party changes with every move, so the last answers stand. */
  async keepUp() {
    const { desk } = this;
    if (this.#asking || desk.closed) return;
    const [party, caret] = [this.#party(), desk.caret];
    const isStale = (known) => !known || (known.party !== party && !desk.table.screen.fight.on);
    const [step] = (desk.reading?.scenes ?? [])
      .flatMap((scene) => scene.steps)
      .filter((each) => each.trial && isStale(this.#known.get(JSON.stringify(each.trial))))
      .sort((a, b) => Math.abs(a.line - caret) - Math.abs(b.line - caret));
    if (!step) return;
    this.#asking = true;
    const odds = await desk.table.api.post("/adventures/odds", step.trial).catch((e) => asRefusal(e).status && {});
    this.#asking = false;
    if (!odds) return;
    this.#known.set(JSON.stringify(step.trial), { party, odds });
    desk.redraw();
  }

  view({ trial }) {
    const { odds } = (trial && this.#known.get(JSON.stringify(trial))) ?? {};
    if (!odds)
      return trial && h("p.proof-odds.soft.pending", trial.kind === "fight" ? "Bots are trying it…" : "Counting…");
    const whose = odds.ready ? `${odds.party} ready characters` : "the party as it stands";
    if (odds.heroes)
      return [
        h("ul.party-odds", { "aria-label": `Chances for ${whose}` }, odds.heroes.map(hero)),
        odds.together && bar(odds.together.chance, "for the party", NEEDS[odds.together.need], [0.6, 0.3]),
      ];
    if (!("win" in odds)) return false;
    const rounds = figure(odds.rounds, 1);
    const how = `${odds.fights} fights by bots, for ${whose}. About ${rounds} ${rounds === "1" ? "round" : "rounds"}.`;
    return bar(odds.win, "to win", how, [0.8, 0.5]);
  }
}

function bar(chance, what, how, [good, fair]) {
  return h(
    ".proof-odds.win",
    { class: toneOf(chance, good, fair), style: { "--share": chance } },
    h("b.display", `${percent(chance)} ${what}`),
    h("span.win-bar"),
    h("small", how),
  );
}

function hero(each) {
  return h(
    "li",
    { class: toneOf(each.chance, 0.6, 0.3) },
    h("span.ring", { style: { "--share": each.chance } }, medal(each)),
    h("small", each.name),
    h("b.display", percent(each.chance), h("span.sr-only", " to pass")),
  );
}
