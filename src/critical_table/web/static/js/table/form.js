// A move's form. Its sums and odds follow the typing, and it outlasts updates and reloads.

import { confirmed, openSheet } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { store, stored } from "../stored.js";
import { fieldList } from "./fields.js";
import { argsOf } from "./form_values.js";
import { helpButton } from "./help.js";
import { previewView } from "./odds.js";

const TYPING_PAUSE = 150;
const savedAs = (table) => `form ${table.base} ${table.screen.seat.id}`;
const identity = (offer) => JSON.stringify([offer.action, offer.args, offer.label]);

/** Opens the form that was open before the page was loaded again, if its move is still on offer. */
export function reopenForm(table) {
  const saved = stored(savedAs(table), "sessionStorage");
  const offer = saved && findOffer(table.screen, saved.offer);
  return offer && openForm(table, offer, { entered: saved.entered });
}

function findOffer({ cards, board, story }, wanted) {
  const search = (part) => {
    if (!part || typeof part !== "object") return undefined;
    if (part.action && part.key) return identity(part) === wanted && part.fields ? part : undefined;
    for (const each of Object.values(part)) {
      const found = search(each);
      if (found) return found;
    }
  };
  return search([cards, board, story]);
}

export function openForm(table, offer, { entered = {}, done = undefined } = {}) {
  const form = { table, entered, searches: {}, struck: [], change };
  const args = () => ({ ...offer.args, ...argsOf(offer.fields, form.entered) });
  let preview = {};
  let asked, timer, closed, sending, refusal;
  let previewing = Promise.resolve();

  function change(entered) {
    form.entered = entered;
    refusal = null;
    store(savedAs(table), { offer: identity(offer), entered }, "sessionStorage");
    table.redraw();
  }

  // Previews go one at a time, so that the last one shown, here and to the GM, is of the latest values.
  function lookAhead() {
    const question = JSON.stringify([args(), table.screen.revision, form.struck, table.connected]);
    if (question === asked || sending) return;
    const send = async () => {
      if (closed || sending) return;
      const body = { action: offer.action, args: args(), offer: offer.key };
      preview = await table.api.post("/preview", body).catch((error) => ({ error: error.message }));
      sheet.redraw();
    };
    clearTimeout(timer);
    timer = setTimeout(() => (previewing = previewing.then(send)), asked ? TYPING_PAUSE : 0);
    asked = question;
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    const text = (preview.notes ?? []).map((note) => note.text).join("\n");
    if (offer.confirm && !(await confirmed(`${offer.label}?`, { text, yes: offer.submit || offer.label }))) return;
    sending = true;
    await previewing;
    try {
      await table.send("/do", { action: offer.action, args: args() });
      sheet.close();
      done?.(offer);
    } catch (error) {
      refusal = error.message;
      sending = false;
      sheet.redraw();
    }
  }

  function body() {
    offer = findOffer(table.screen, identity(offer)) ?? offer;
    const draft = table.screen.drafts?.find((each) => each.seat === table.screen.seat.id && each.offer === offer.key);
    form.struck = draft?.picks.filter((pick) => pick.struck) ?? [];
    lookAhead();
    const actor = Object.values(offer.args).map((id) => table.card(id)).find(Boolean);
    const lead = [actor && (table.gm || !actor.mine) && actor.name, offer.detail].filter(Boolean).join(" · ");
    return h(
      "form.stack",
      { id: "move", novalidate: true, onsubmit: submit },
      lead && h("p.form-lead", lead),
      fieldList(form, offer.fields),
    );
  }

  function foot() {
    // A form that only lacks its first words is not scolded for that.
    const untouched = !Object.keys(form.entered).length && offer.fields.some((f) => f.type === "write" && !f.default && !f.more);
    const fault = refusal ?? (untouched && !offer.rolls ? null : preview.error);
    const lacking = offer.fields.find(({ key }) => fault?.includes(`needs more. Add ${key}=`));
    const error = lacking ? `Fill in “${lacking.label}” first.` : fault;
    return [
      h(".preview", { role: "status", tabindex: 0, "aria-label": "What to expect" }, previewView({ ...preview, error })),
      h("button.primary.big.once.submit", { form: "move" }, icon(offer.rolls ? "dice" : offer.icon), offer.submit || (offer.rolls ? "Roll" : offer.label)),
    ];
  }

  function onclose() {
    closed = true;
    store(savedAs(table), null, "sessionStorage");
    if (offer.rolls && !table.gm && !sending) previewing.then(() => table.api.post("/draft/close")).catch(() => {});
  }

  const beside = () => helpButton(table, offer.label);
  const sheet = openSheet({ title: offer.label, icon: offer.icon, beside, body, foot, onclose });
  const first = offer.fields[0];
  const wantsWords = first.type === "write" && !first.default && matchMedia("(pointer: fine)").matches;
  sheet.node.querySelector(wantsWords ? "#move :is(input, textarea)" : ".submit")?.focus();
  change(entered);
  return sheet;
}
