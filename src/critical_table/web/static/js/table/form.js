// A move's form. Its sums and odds follow the typing, and what is typed stays until the move is made.

import { confirmed, openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { store, stored } from "../stored.js";
import { onceDrawn } from "./alerts.js";
import { fieldList } from "./fields.js";
import { faultsOf, stillStanding } from "./form_faults.js";
import { argsOf } from "./form_values.js";
import { partyOdds } from "./hands/party_odds.js";
import { helpButton } from "./help.js";
import { previewView } from "./odds.js";
import { keepUnsent, unsent } from "./unsent.js";

/** @typedef {Partial<Omit<Shapes.Preview, "faults">> & { faults?: FieldFault[] }} Verdict */

const TYPING_PAUSE = 150;
const OVERTAKEN = "Play has moved on since you opened this. Close it to see what you can do now.";
/** @param {Table} table */
const savedAs = (table) => `form ${table.base} ${table.screen.seat.id}`;
/** @param {Shapes.Offer} offer */
const identity = (offer) => JSON.stringify([offer.action, offer.args, offer.label]);
/** @param {Table} table @param {Shapes.Offer} offer */
const figureOf = (table, offer) =>
  Object.values(offer.args)
    .map((id) => table.card(id))
    .find(Boolean);

/**
 * Opens the form that was open before the page was loaded again, if its move is still on offer.
 * @param {Table} table
 */
export function reopenForm(table) {
  const saved = stored(savedAs(table), "sessionStorage");
  const offer = saved && findOffer(table.screen, saved.offer);
  return offer && openForm(table, offer, { entered: saved.entered });
}

/** For a move that has been made without its form. @param {Table} table @param {Shapes.Offer} offer */
export function forgetForm(table, offer) {
  keepUnsent(table, identity(offer), null);
}

/**
 * A confirmation's question. It names `about`, the row that the offer is on, or else the offer's figure.
 * @param {Table} table
 * @param {Shapes.Offer} offer
 * @param {string} [about]
 */
export function areYouSure(table, offer, about = "") {
  const { label } = offer;
  const subject = about || figureOf(table, offer)?.name;
  if (!subject || label.includes(subject)) return `${label}?`;
  if (about && !label.includes(" ")) return `${label} “${about}”?`;
  return offer.action === "remove" ? `${label} ${subject}?` : `${subject}: ${label}?`;
}

/** @param {Shapes.Screen} screen @returns {Shapes.Offer | undefined} */
function findOffer({ cards, board, story }, wanted) {
  const search = (part) => {
    if (!part || typeof part !== "object") return undefined;
    if (isOffer(part)) return identity(part) === wanted ? part : undefined;
    for (const each of Object.values(part)) {
      const found = search(each);
      if (found) return found;
    }
  };
  return search([cards, board, story]);
}

/** @param {Partial<Shapes.Offer>} offer */
function isOffer({ action, key }) {
  return Boolean(action && key);
}

/**
 * An offer with no fields gets a form too, which shows its odds before it is rolled.
 * @param {Table} table
 * @param {Shapes.Offer} offer
 * @param {{ entered?: object, done?: Done, about?: string }} [options]
 */
export function openForm(table, offer, { entered = {}, done, about = "" } = {}) {
  const left = unsent(table, identity(offer));
  /** @type {Form} */
  const form = { table, entered: { ...left, ...entered }, searches: {}, struck: [], faults: [], change };
  const fields = () => offer.fields ?? [];
  const args = () => ({ ...offer.args, ...argsOf(fields(), form.entered) });
  const onOffer = () => Boolean(findOffer(table.screen, identity(offer)));
  const wasOnOffer = onOffer();
  let resumed = Boolean(left);
  /** The server's word on the move. @type {Verdict} */
  let preview = {};
  /** And on the latest try at making it. @type {Verdict | null} */
  let refusal = null;
  let asked, timer, closed, sending, tried;
  let previewing = Promise.resolve();

  function change(entered) {
    form.entered = entered;
    refusal = null;
    keepUnsent(table, identity(offer), Object.keys(entered).length ? entered : null);
    rememberOpen();
  }

  function rememberOpen() {
    store(savedAs(table), { offer: identity(offer), entered: form.entered }, "sessionStorage");
    table.redraw();
  }

  /** A reply to what was `entered`, with its faults put by their fields. @param {Partial<Shapes.Preview>} reply */
  function placed(reply, entered) {
    // A move that has been withdrawn keeps its last choices, which the server can name only by their ids.
    if (reply.faults?.length && wasOnOffer && !onOffer()) return { error: OVERTAKEN, faults: [] };
    return { ...reply, faults: reply.faults?.length ? faultsOf(fields(), entered, reply.faults) : [] };
  }

  // Previews go one at a time, so that the last one shown, here and to the GM, is of the latest values.
  function lookAhead() {
    const question = JSON.stringify([args(), table.screen.revision, form.struck, table.connected]);
    if (question === asked || sending) return;
    const send = async () => {
      if (closed || sending) return;
      const [body, { entered }] = [{ action: offer.action, args: args(), offer: offer.key }, form];
      preview = placed(await table.api.post("/preview", body).catch(refused), entered);
      sheet.redraw();
    };
    clearTimeout(timer);
    timer = setTimeout(() => (previewing = previewing.then(send)), asked ? TYPING_PAUSE : 0);
    asked = question;
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    tried = true;
    if (faultsOf(fields(), form.entered).length) return showFault();
    const text = (preview.notes ?? []).map((note) => note.text).join("\n");
    const ask = () => confirmed(areYouSure(table, offer, about), { text, yes: offer.submit || offer.label });
    if (offer.confirm && fields().length && !(await ask())) return;
    sending = true;
    await previewing;
    const { entered } = form;
    try {
      await table.send("/do", { action: offer.action, args: args() });
      forgetForm(table, offer);
      sheet.close();
      done?.(offer);
    } catch (error) {
      refusal = placed(refused(error), entered);
      sending = false;
      showFault();
    }
  }

  function showFault() {
    sheet.redraw();
    onceDrawn(() => {
      const slot = sheet.node.querySelector(".faulty");
      slot?.closest("details")?.setAttribute("open", "");
      slot?.scrollIntoView({ block: "nearest" });
    });
  }

  function body() {
    offer = findOffer(table.screen, identity(offer)) ?? offer;
    const draft = table.screen.drafts.find((each) => each.seat === table.screen.seat.id && each.offer === offer.key);
    form.struck = draft?.picks.filter((pick) => pick.struck) ?? [];
    // Nobody is scolded for a field that they have not come to yet.
    form.faults = standingFaults().filter((fault) => tried || fault.touched);
    lookAhead();
    const actor = figureOf(table, offer);
    const row = !offer.label.includes(about) && about !== actor?.name && about;
    const lead = [actor && (table.gm || !actor.mine) && actor.name, row, offer.detail].filter(Boolean).join(" · ");
    return h(
      "form.stack",
      { id: "move", novalidate: true, onsubmit: submit },
      lead && h("p.form-lead", lead),
      resumed &&
        h(
          "p.resumed.notice",
          h("span.grow", "Kept as you left it."),
          h("button.quiet", { type: "button", onclick: startOver }, "Start over"),
        ),
      fieldList(form, fields()),
    );
  }

  async function startOver() {
    const written = JSON.stringify(form.entered).length > 80;
    if (
      written &&
      !(await confirmed(`Start “${offer.label}” over?`, {
        text: "What you have entered will be lost.",
        yes: "Start over",
      }))
    )
      return;
    [resumed, tried, form.searches] = [false, false, {}];
    change({});
  }

  function standingFaults() {
    const all = [
      ...faultsOf(fields(), form.entered),
      ...stillStanding((refusal ?? preview).faults ?? [], fields(), form.entered),
    ];
    return all.filter((fault, index) => all.findIndex((each) => each.name === fault.name) === index);
  }

  /** The line above the button: the first fault by its field's label, or else why the move is refused. */
  function objection() {
    const reply = refusal ?? preview;
    // A form that only lacks its first words is not scolded for that.
    const untouched =
      !Object.keys(form.entered).length &&
      fields().some((f) => (f.type === "write" && !f.default && !f.more) || f.required);
    if (untouched && !tried && !offer.rolls) return null;
    const [fault] = standingFaults();
    if (fault) return `${fault.label}: ${fault.message}`;
    return reply.faults?.length ? null : reply.error;
  }

  function foot() {
    const shown = faultsOf(fields(), form.entered).length ? {} : preview;
    return [
      h(
        ".preview",
        { role: "status", tabindex: 0, "aria-label": "What to expect" },
        partyOdds(table, shown.party),
        previewView({ ...shown, error: objection() }),
      ),
      h(
        "button.primary.big.once.uncovers.submit",
        { form: "move" },
        icon(offer.rolls ? "dice" : offer.icon),
        offer.submit || (offer.rolls ? "Roll" : offer.label),
      ),
    ];
  }

  function onclose() {
    closed = true;
    store(savedAs(table), null, "sessionStorage");
    if (offer.rolls && !table.gm && !sending) previewing.then(() => table.api.post("/draft/close")).catch(() => {});
  }

  const beside = () => helpButton(table, offer.label);
  const sheet = openSheet({ title: offer.label, icon: offer.icon, beside, body, foot, onclose });
  const [first] = fields();
  const wantsWords = first?.type === "write" && !first.default && matchMedia("(pointer: fine)").matches;
  const start = sheet.node.querySelector(wantsWords ? "#move :is(input, textarea)" : ".submit");
  if (start instanceof HTMLElement) start.focus();
  rememberOpen();
  return sheet;
}

/** @returns {Partial<Shapes.Preview>} */
function refused(error) {
  return { error: error.message, faults: error.body?.faults };
}
