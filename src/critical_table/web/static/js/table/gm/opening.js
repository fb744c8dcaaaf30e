// The GM's title scene, with the one button that begins the game.

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { warnings } from "../frame.js";
import { lookAtOpening, titleScene } from "../title.js";
import { openInvite, stopInviting } from "./invite.js";
import { machineWarnings } from "./machine.js";

/** @param {Table} table */
export function openingView(table, tools) {
  const party = table.screen.cards.some((card) => card.hero);
  /** @param {...[string, object?]} moves */
  const begin = async (...moves) => {
    for (const [action, args] of moves) if (!(await table.act(action, args))) return;
    stopInviting(table);
    table.post("/settings", { opening: false });
  };
  const openToPhones = async () => (await table.post("/lan")) && lookAtOpening(table);
  const narrate = (wanted) => table.open("table/narrator/begin", "openNarrator", wanted);
  const write = () => begin().then(() => table.open("adventures/open", "openDesk"));
  const minor = (label, name, onclick) => h("button.quiet.once", { onclick }, icon(name), label);
  return titleScene(table, {
    tools,
    notices: warnings(table, machineWarnings(table)),
    shut: ({ lan }) => [
      h("span.no-code", icon("phone")),
      lan === false && [
        h("button.open-lan", { onclick: openToPhones }, "Open the table to phones"),
        h("small", "Players on this Wi-Fi then scan a code."),
      ],
      lan && h("button", { onclick: () => openInvite(table) }, "Joining is closed"),
    ],
    below: ({ adventure, lesson, warm_up: foes }) => {
      const told = party && adventure;
      const onclick = () => (told ? begin(["begin_adventure", { adventure }]) : begin());
      const warmUp = () => begin(["stage_fight", { foes }], ["start_fight"]);
      return (
        foes && [
          h("button.primary.big.begin.once", { onclick }, icon("play"), told ? "Begin the adventure" : "Begin"),
          h(
            ".cluster",
            party && lesson && minor("Learn in five minutes", "star", () => narrate({ lesson: true })),
            party && Object.keys(foes).length > 0 && minor("Warm up with a fight", "sword", warmUp),
            party && minor("Make me an evening", "wand", () => table.open("generator/maker", "openMaker")),
            party && minor("Play with no GM", "book", () => narrate({})),
            told && minor("Bring my own story", "pencil", write),
          ),
        ]
      );
    },
  });
}
