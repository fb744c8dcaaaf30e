// Decisions that a move is waiting for, and the pad for entering real dice.

import { coachButton } from "../coach/buttons.js";
import { sheetIsOpen } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { isMyQuestion } from "./alerts.js";
import { die } from "./dice.js";
import { toggle } from "./inputs.js";

const MOST_KEYS = 30;
const TENS = ["00", "10", "20", "30", "40", "50", "60", "70", "80", "90"];
const UNITS = [..."0123456789"];

/** The page's. While a sheet is open, this seat's own are in that instead. @param {Table} table */
export function questionList(table) {
  return listOf(table, (question) => !(question.yours && sheetIsOpen()));
}

/** @param {Table} table */
export function ownQuestions(table) {
  return !table.screen.seat.tv && listOf(table, (question) => question.yours);
}

/** @param {Table} table @param {(question: Shapes.Question) => boolean} shown */
function listOf(table, shown) {
  const questions = table.screen.questions
    .map((question) => ({ ...question, yours: isMyQuestion(table.screen, question) }))
    .filter(shown)
    .sort((a, b) => +b.yours - +a.yours);
  return (
    questions.length > 0 &&
    h(
      ".questions",
      questions.map((question) => questionView(table, question)),
    )
  );
}

/** One that is `answered` stays only while its dice fall. @param {Table} table @param {Shapes.Question & { answered?: boolean }} question */
function questionView(table, question) {
  const name = `question ${question.id}`;
  const draft = (table.ui[name] ??= { faces: [], always: false });
  const answer = async (value) => {
    if (!(await table.post("/answer", { question: question.id, value, always: draft.always })))
      table.choose(name, null);
  };
  /** @param {Shapes.Answer} answer */
  const option = ({ value, label, detail }) =>
    h(
      "button.answer.once",
      { key: value, onclick: () => answer(value) },
      h("span", label, detail && h("small", detail)),
    );
  const heading = question.yours ? (question.dice ? "Your roll" : "Your decision") : "Waiting for";
  const cancel = () => table.post("/cancel", { question: question.id });
  return h(
    ".question.card",
    {
      key: question.id,
      class: { yours: question.yours },
      inert: question.answered,
      tabindex: -1,
      role: "group",
      "aria-label": question.prompt,
    },
    h(
      ".question-head",
      h(
        "p.eyebrow.grow",
        icon(question.dice ? "dice" : "hourglass"),
        ` ${heading}${question.yours ? " ·" : ""} ${question.for}`,
      ),
      question.can_cancel &&
        !question.choices.includes("cancel") &&
        h("button.quiet.once", { onclick: cancel }, icon("undo"), "Take back"),
    ),
    h("p.prompt.display", question.prompt),
    question.dice && dicePad(table, question.dice, draft, answer),
    h(".answers", question.options.map(option)),
    !sheetIsOpen() && coachButton(table, question),
    question.standing &&
      h(
        ".once",
        toggle("Always answer this way", draft.always, (on) => ((draft.always = on), table.redraw())),
      ),
  );
}

/** @param {Table} table @param {Shapes.Throw} throw */
function dicePad(table, { count, sides, faces }, draft, answer) {
  const percentile = sides === 100 && faces.length === 100;
  if (!percentile && faces.length > MOST_KEYS) return typedDice(answer);
  const wanted = percentile ? 2 * count : count;
  const entered = draft.faces;
  const keys = percentile ? (entered.length % 2 ? UNITS : TENS) : faces;
  // Keys that have only just come under the finger do not take the second half of a double tap.
  const fresh = percentile || !entered.length;
  const shape = percentile ? 10 : sides;
  const press = (face) => {
    if (entered.length < wanted) entered.push(face);
    table.redraw();
    if (entered.length < wanted) return;
    answer(percentile ? Array.from({ length: count }, (_, n) => `${entered[2 * n]}/${entered[2 * n + 1]}`) : entered);
  };
  const slot = (_, n) =>
    n < entered.length
      ? die({ sides: shape, face: entered[n] })
      : h("i.empty-die", { class: { next: n === entered.length } });
  const erase = () => (entered.pop(), table.redraw());
  return [
    wanted > 1 &&
      h(
        ".entered.cluster",
        h("span.dice", Array.from({ length: wanted }, slot)),
        h(
          "small.grow",
          percentile
            ? `Now the ${entered.length % 2 ? "units" : "tens"} die`
            : `Die ${Math.min(wanted, entered.length + 1)} of ${wanted}`,
        ),
        h(
          "button.quiet.round",
          { "aria-label": "Erase the last die", disabled: !entered.length, onclick: erase },
          icon("back"),
        ),
      ),
    h(
      ".pad",
      keys.map((face) =>
        h(
          "button",
          { class: { once: fresh }, "aria-label": face, onclick: () => press(face) },
          die({ sides: shape, face }),
        ),
      ),
    ),
    percentile && h("small", "Tens, then units: 00 and 7 is 7, 90 and 0 is 90, and 00 and 0 is 100."),
  ];
}

function typedDice(answer) {
  const onsubmit = (event) => (event.preventDefault(), answer(event.currentTarget.elements.faces.value));
  return h(
    "form.setter",
    { onsubmit },
    h("label.field", h("span", "The faces, with spaces between"), h("input", { name: "faces", autocomplete: "off" })),
    h("button.primary", "Enter"),
  );
}
