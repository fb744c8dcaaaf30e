// A page's text, which is on this device from the first key until the table has it.

import { asRefusal } from "../api.js";
import { confirmed, toast } from "../dialog.js";
import { draftIn, draftsOf, dropDraft, holdDraft, keepDraft } from "../library/drafts.js";

export const KIND = { name: "adventures" };
const newSlot = () => `page ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The newest unsaved writing on the adventure of this name. @param {Table} table */
export function draftOn(table, name) {
  return draftsOf(table).find((each) => each.kind === KIND.name && each.value.name === name);
}

export class Manuscript {
  /** Why the last try to save failed, or what happened in its place. */
  trouble = "";
  saving = false;
  /** What this tab last kept in its slot. @type {string | undefined} */
  #kept;
  /** What it last saved, which the table keeps less any empty lines at its ends. @type {string | undefined} */
  #sent;

  /**
   * `name` is that of the adventure which it will replace, and `base` that one's page as it was fetched.
   * @param {Table} table
   * @param {{ text: string, name?: string, base?: string, slot?: string }} start
   */
  constructor(table, { text, name = "", base = "", slot = newSlot() }) {
    this.table = table;
    this.text = text;
    this.name = name;
    this.base = base;
    this.slot = slot;
    this.#kept = draftIn(table, KIND, slot)?.value.text;
    this.keep();
  }

  get saved() {
    return this.text === this.base || this.text === this.#sent;
  }

  get title() {
    return /^# +(.{1,80})/.exec(this.text.trimStart())?.[1] ?? (this.name || "an adventure");
  }

  /** Another tab may have taken up the same draft. Each then keeps its own. */
  keep() {
    const { table, text, name, base } = this;
    const there = draftIn(table, KIND, this.slot)?.value.text;
    if (there !== undefined && there !== this.#kept) this.slot = newSlot();
    if (this.saved || !text.trim()) dropDraft(table, KIND, this.slot);
    else keepDraft(table, KIND, this.slot, this.title, { text, name, base });
    this.#kept = text;
    holdDraft(table, this.slot);
  }

  discard() {
    this.text = this.base;
    this.keep();
  }

  /** Whether it was saved. If the table's copy has changed meanwhile, `text` now has both sets of changes. */
  async save(/** @type {{ title: string, ours: string[] }} */ { title, ours }) {
    const { table, text, name, base } = this;
    const same = (other) => other.toLowerCase() === title.toLowerCase();
    const warning = "Yours would take its place in this campaign until you delete it. To keep both, change the title.";
    if (this.saving) return false;
    if (!same(name) && ours.some(same))
      if (!(await confirmed(`Replace the game's ${title}?`, { text: warning, yes: "Replace it" }))) return false;
    [this.saving, this.trouble] = [true, ""];
    try {
      const reply = /** @type {any} */ (await table.send("/adventures/page", { text, name, base }));
      if (reply.saved) [this.name, this.base, this.#sent] = [reply.name, reply.base, text];
      else {
        this.trouble = "This was saved from somewhere else meanwhile. Look over both sets of changes, and save again.";
        // Whatever was typed while it travelled stays, and is merged at the next try.
        if (this.text === text) [this.text, this.base, this.#sent] = [reply.text, reply.base, undefined];
      }
      for (const notice of reply.notices ?? []) toast(notice, "warning");
      return Boolean(reply.saved);
    } catch (error) {
      const { status, message } = asRefusal(error);
      this.trouble = status ? message : "The table is out of reach. Your words are kept on this device.";
      return false;
    } finally {
      this.saving = false;
      this.keep();
    }
  }
}
