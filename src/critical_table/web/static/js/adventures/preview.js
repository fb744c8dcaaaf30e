// The page as it will play: each scene's words, notes, steps with their odds, and ways on.

import { h } from "../dom.js";
import { medal } from "../door.js";
import { rollAgainButton } from "../generator/again.js";
import { icon } from "../icons.js";
import { told } from "../notebook/written.js";
import { aloud, notes, stepIcon } from "../table/gm/adventure.js";
import { Chances } from "./chances.js";
import { beginnings } from "./files.js";
import { LINES } from "./suggestions.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** Further buttons for a scene's head: each is given the desk and the scene, whose lines run from `line` to `last`. */
const SCENE_TOOLS = /** @type {((desk: Desk, scene: any) => unknown)[]} */ ([rollAgainButton]);

export class Preview {
  label = "Preview";
  icon = "eye";

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.chances = new Chances(desk);
  }

  /** Shows the part that the caret is in. */
  follow(line) {
    const parts = (this.desk.reading?.scenes ?? []).flatMap((scene) => [scene, ...scene.handouts, ...scene.steps]);
    const nearest = parts.reduce((most, part) => (part.line <= line ? Math.max(most, part.line) : most), 0);
    this.desk.reveal(nearest ? `[data-line="${nearest}"]` : ".proof-title");
  }

  view() {
    const { desk } = this;
    if (!desk.reading) return blankPage(desk);
    const { name, summary, scenes } = desk.reading;
    this.chances.keepUp();
    const onclick = ({ target }) => {
      const line = !target.closest("a, button") && target.closest("[data-line]")?.dataset.line;
      if (line && desk.quill.node.offsetParent && getSelection()?.isCollapsed) desk.goTo(Number(line));
    };
    return h(
      ".proof",
      { onclick },
      h("header.proof-title", h("h3", name), told(summary)),
      scenes.map((scene, n) => this.#scene({ ...scene, last: (scenes[n + 1]?.line ?? Infinity) - 1 }, n)),
    );
  }

  #scene(scene, n) {
    const { desk } = this;
    const { name, line, ending } = scene;
    const place = scene.room ? `Room: ${scene.room}` : scene.map;
    const about = [`Scene ${n + 1}`, scene.kind, place, name === desk.here && "The party is here"];
    const isGiven = (handout) => scene.steps.some((step) => step.line === handout.line);
    return h(
      "section.proof-scene",
      { key: n, class: { "in-hand": name === desk.scene?.name } },
      h(
        ".proof-opening",
        { "data-line": line },
        h(
          "header.banner",
          h(".grow", h("p.eyebrow", about.filter(Boolean).join(" · ")), h("h3", name)),
          SCENE_TOOLS.map((tool) => tool(desk, scene)),
          h("button.quiet.round", { "aria-label": `Write in ${name}`, onclick: () => desk.goTo(line) }, icon("pencil")),
        ),
        aloud(scene.text),
      ),
      notes(scene.notes),
      deeds(scene.deeds),
      scene.handouts.filter((each) => !isGiven(each)).map((each) => this.#handout(each)),
      scene.steps.map((step) => {
        const handout = scene.handouts.find((each) => each.line === step.line);
        return handout ? this.#handout(handout) : this.#step(step);
      }),
      h(
        ".proof-ways",
        scene.ways.map((way) => this.#way(way.scene, way.label, way.closed)),
        ending === "victory" && h("span.tag.good", icon("flag"), "The adventure ends here"),
        ending === "defeat" && h("span.tag.bad", icon("skull"), "The adventure ends here, in defeat"),
      ),
    );
  }

  #handout({ name, line, text, picture }) {
    return h(
      ".proof-step.handout",
      { "data-line": line },
      h("h4", icon("scroll"), h("span.grow", name), h("span.tag", "Handout")),
      picture && h("img", { src: this.desk.table.picture(picture), alt: `The picture of ${name}` }),
      told(text),
    );
  }

  #step(step) {
    const wrong = this.desk.marked.find((each) => each.mistake && each.line === step.line);
    const named = (deed) => step.name.toLowerCase() === `${deed.label}: ${deed.text}`.toLowerCase();
    const shown = step.deeds
      .filter((deed) => !named(deed) && !(deed.word === "fight" && step.foes.length))
      .map((deed) => ({ ...deed, text: deed.text.replace(`: ${step.name}`, "") }));
    const foe = (each) =>
      h("li", medal({ ...each, hero: false }), h("span", each.count > 1 && h("b", `${each.count} × `), each.name));
    const outcome = (sequel, tone, label) =>
      sequel &&
      h(
        ".proof-outcome",
        { class: tone },
        h("p.eyebrow", label),
        told(sequel.text),
        deeds(sequel.deeds),
        sequel.scene && this.#way(sequel.scene),
      );
    const [won, lost] = step.kind === "fight" ? ["If they win", "If they lose"] : ["Success", "Failure"];
    return h(
      ".proof-step",
      { "data-line": step.line, class: { wrong } },
      h(
        "h4",
        stepIcon(step.kind),
        h("span.grow", step.name),
        step.optional && h("span.tag", "Their choice"),
        step.closed && h("span.tag.warning", icon("lock"), step.closed),
      ),
      wrong && h("p.bad", wrong.message),
      aloud(step.text),
      notes(step.notes),
      step.foes.length > 0 && h("ul.proof-foes", step.foes.map(foe)),
      deeds(shown),
      this.chances.view(step),
      (step.success || step.failure) &&
        h(".proof-outcomes", outcome(step.success, "won", won), outcome(step.failure, "lost", lost)),
      step.then && this.#way(step.then),
    );
  }

  #way(scene, label = scene, closed = "") {
    const { desk } = this;
    const onclick = () =>
      desk.reveal(`[data-line="${desk.reading?.scenes.find((each) => each.name === scene)?.line}"]`, "start");
    const about = [label !== scene && `to ${scene}`, closed].filter(Boolean).join(", ");
    return h("button.proof-way", { onclick }, icon(closed ? "lock" : "next"), label, about && h("small", about));
  }
}

function deeds(some) {
  const deed = ({ label, text }) => h("li", icon(LINES[label]?.[0] ?? "gear"), h("span", h("b", label), " ", text));
  return some.length > 0 && h("ul.proof-deeds", some.map(deed));
}

/** @param {Desk} desk */
export function blankPage(desk) {
  if (desk.text.trim()) return h("p.folio-hint.soft", "Write a heading, such as ## The cellar, and it appears here.");
  return h(
    ".folio-blank.stack",
    h("span.crest", icon("pencil")),
    h("h3", "Write it as you would your notes"),
    h("p.soft", "Headings are scenes, and quotations are read aloud. The buttons write checks, fights and treasure."),
    h(".folio-choices", beginnings(desk)),
  );
}
