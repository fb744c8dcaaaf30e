// The adventure editor: the page, and beside it one of the panels. A phone shows one at a time.

import { closeSheets, confirmed, openSheet, toast } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { holdDraft } from "../library/drafts.js";
import { stopInviting } from "../table/gm/invite.js";
import { buttons, writePicture } from "./buttons.js";
import { diagram } from "./diagram.js";
import { openFiles } from "./files.js";
import { Manuscript } from "./manuscript.js";
import { PANELS } from "./panels.js";
import { Quill } from "./quill.js";
import { mend, remarkBar, stillTrue, withRenamings } from "./remarks.js";

/** @typedef {import("./quill.js").Remark} Remark */
/** @typedef {{ text: string, name: string, summary: string, scenes: any[], remarks: Remark[],
 *   outline: import("./diagram.js").Outline }} Reading */

const READ_AFTER = 250;
const TRY_AGAIN = 3000;

export class Desk {
  /** The last that had any scenes. @type {Reading | null} */
  reading = null;
  /** Those that are about the text as it is now. @type {Remark[]} */
  remarks = [];
  caret = 1;
  closed = false;
  /** On a phone: whether the page is shown, and not the panel. */
  writing = true;
  #heard = { text: "", remarks: /** @type {Remark[]} */ ([]) };
  /** The scenes when the page last had no mistake. @type {any[] | undefined} */
  #soundScenes;
  /** @type {Promise<void> | null} */
  #reading = null;
  #timer = 0;

  /** @param {Table} table @param {Manuscript} manuscript @param {any} words @param {() => unknown} [onclose] */
  constructor(table, manuscript, words, onclose) {
    this.table = table;
    this.manuscript = manuscript;
    this.words = words;
    this.quill = new Quill(this, (file) => writePicture(this, file));
    /** @type {any[]} */
    this.panels = PANELS.map((Panel) => new Panel(this));
    this.panel = this.panels[0];
    this.writing = Boolean(this.text.trim());
    this.sheet = openSheet({
      title: () => this.reading?.name ?? (this.name || "New adventure"),
      icon: "pencil",
      size: "full folio",
      body: () => this.#view(),
      foot: () => this.#foot(),
      onclose: () => (this.#close(), onclose?.()),
    });
    this.sheet.node.addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "s") event.preventDefault(), this.save();
    });
    this.#start();
  }

  get text() {
    return this.manuscript.text;
  }

  /** That under which it is saved, if it is. */
  get name() {
    return this.manuscript.name;
  }

  /** Whether `reading` is of the text as it is now, and could be played. */
  get sound() {
    return this.reading?.text === this.text && !this.remarks.some((each) => each.mistake);
  }

  /** The remarks to show: none on a line whose next word is being chosen. */
  get marked() {
    const { offered, line } = this.quill;
    return offered.length ? this.remarks.filter((each) => each.line !== line) : this.remarks;
  }

  /** The scene that the caret is in. */
  get scene() {
    return this.reading?.scenes.findLast((each) => each.line <= this.caret);
  }

  /** The name of the party's scene, if this adventure is in play. */
  get here() {
    const { scene } = this.table.screen.story;
    return this.name && scene?.adventure === this.name ? scene.name : "";
  }

  redraw() {
    this.sheet?.redraw();
  }

  /** The caret begins at the end of the party's scene, or else of the first. */
  async #start() {
    const { text, quill } = this;
    quill.box.setSelectionRange(0, 0);
    quill.draw();
    await this.#read();
    if (text !== this.text || document.activeElement === quill.box || !this.reading) return;
    const { scenes } = this.reading;
    const n = scenes.findIndex((each) => each.name === this.here);
    const following = scenes[Math.max(0, n) + 1];
    const at = text.slice(0, following ? quill.span(following.line)[0] : text.length).trimEnd().length;
    quill.box.setSelectionRange(at, at);
    this.caret = quill.line;
    this.redraw();
    if (n > 0) quill.showCaret("center"), this.panel.follow?.(scenes[n].line);
  }

  typed(text) {
    const before = this.#state();
    Object.assign(this.manuscript, { text, trouble: "" }).keep();
    this.remarks = stillTrue(this.#heard.remarks, this.#heard.text, text);
    this.quill.draw();
    if (before !== this.#state()) this.redraw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), READ_AFTER);
  }

  #state() {
    return `${this.#status()} ${this.remarks.length}`;
  }

  caretMoved() {
    if (this.caret === (this.caret = this.quill.line)) return;
    this.redraw();
    this.panel.follow?.(this.caret);
  }

  /** One at a time, until the table has read the text as it is now. */
  #read() {
    return (this.#reading ??= this.#catchUp().finally(() => (this.#reading = null)));
  }

  async #catchUp() {
    for (let text = this.text; text !== this.#heard.text && !this.closed; text = this.text) {
      const asked = text.trim() ? this.table.api.post("/adventures/draft", { text, name: this.name }) : { remarks: [] };
      const reply = await Promise.resolve(asked).catch(({ status, message }) =>
        status >= 400 && status < 500 ? { remarks: [{ line: 1, message, mistake: true }] } : null,
      );
      if (!reply) return void (this.#timer = setTimeout(() => this.#read(), TRY_AGAIN));
      const remarks = withRenamings(reply.remarks, text, this.#soundScenes, reply.scenes);
      if (!remarks.some((each) => each.mistake)) this.#soundScenes = reply.scenes;
      if (reply.scenes || !text.trim()) this.reading = reply.scenes ? { ...reply, text } : null;
      this.#heard = { text, remarks };
      this.remarks = stillTrue(remarks, text, this.text);
      this.quill.draw();
      this.redraw();
      if (document.activeElement === this.quill.box) this.panel.follow?.((this.caret = this.quill.line));
    }
  }

  goTo(line) {
    const [, end] = this.quill.span(line);
    [this.writing, this.caret] = [true, line];
    this.redraw();
    this.quill.box.setSelectionRange(end, end);
    this.quill.box.focus({ preventScroll: true });
    this.quill.showCaret("center");
  }

  /** A sheet over the page. Chromium loses the caret when one closes. @param {Parameters<typeof openSheet>[0]} options */
  openSheet(options) {
    const { box } = this.quill;
    const { selectionStart, selectionEnd } = box;
    openSheet({ ...options, onclose: () => box.setSelectionRange(selectionStart, selectionEnd) });
  }

  /** Scrolls the panel to one of its parts. @param {ScrollLogicalPosition} block */
  reveal(selector, block = "nearest") {
    this.sheet.node.querySelector(`.folio-panel ${selector}`)?.scrollIntoView({ block, inline: "nearest" });
  }

  /** @param {Remark} remark */
  mend(remark) {
    mend(this, remark);
  }

  /** @param {import("./diagram.js").Figures | null} [figures] */
  diagram(figures) {
    const options = { chosen: this.scene?.name, here: this.here, onpick: ({ line }) => this.goTo(line), figures };
    return this.reading && diagram(this.reading.outline, options);
  }

  /** Turns to a new adventure with this text. What was being written stays among the drafts. */
  begin(text) {
    this.#mentionDraft();
    this.manuscript = new Manuscript(this.table, { text });
    this.#turnPage();
  }

  discard() {
    this.manuscript.discard();
    this.#turnPage();
  }

  #turnPage() {
    [this.quill.box.value, this.quill.node.scrollTop, this.writing] = [this.text, 0, true];
    [this.reading, this.remarks, this.#soundScenes, this.#heard] = [null, [], undefined, { text: "", remarks: [] }];
    this.redraw();
    this.#start();
  }

  async save() {
    const { manuscript } = this;
    await this.#read();
    const mistake = this.remarks.find((each) => each.mistake);
    if (mistake || !this.text.trim()) {
      manuscript.trouble = mistake ? `Not saved yet: mend line ${mistake.line}.` : "Write something first.";
      this.goTo(mistake?.line ?? 1);
      this.panel.follow?.(this.caret);
      return false;
    }
    const saved = await manuscript.save({ title: this.reading?.name ?? "", ours: this.words.ours });
    if (this.quill.box.value !== this.text) this.quill.replace(this.text), this.quill.draw(), this.#read();
    if (saved) this.words.ours = this.words.ours.filter((each) => each !== this.name);
    this.redraw();
    return saved;
  }

  async #play() {
    const { table } = this;
    if (!(this.name && this.manuscript.saved) && !(await this.save())) return;
    const { story, fight, opening } = table.screen;
    if (!this.here) {
      const ending = [story.scene && `${story.scene.adventure} is closed`, fight.on && "the fight ends"].filter(
        Boolean,
      );
      const text = `If you begin it now, ${ending.join(" and ")}. Undo brings it back.`;
      if (ending.length && !(await confirmed(`Begin ${this.name}?`, { text, yes: "Begin" }))) return;
      if (!(await table.act("begin_adventure", { adventure: this.name }))) return;
      if (opening) stopInviting(table), table.post("/settings", { opening: false });
    }
    table.choose("pane", "play");
    closeSheets();
  }

  #mentionDraft() {
    this.manuscript.keep();
    if (!this.manuscript.saved && this.text.trim()) toast("Not saved yet. Your draft is kept in the library.");
  }

  #close() {
    this.closed = true;
    clearTimeout(this.#timer);
    for (const panel of this.panels) panel.close?.();
    this.#mentionDraft();
    holdDraft(this.table, null);
  }

  #status() {
    const { trouble, saving, saved, name } = this.manuscript;
    return trouble || (saving ? "Saving…" : !saved ? "Draft, kept on this device" : name && "Saved");
  }

  #foot() {
    const back = this.here && this.manuscript.saved;
    return [
      h("small.folio-status", { role: "status", class: { bad: this.manuscript.trouble } }, this.#status()),
      h("button", { onclick: () => openFiles(this) }, "File"),
      h("button", { onclick: () => this.save() }, icon("check"), "Save"),
      h(
        "button.primary.once",
        { onclick: () => this.#play() },
        icon("play"),
        back ? "Play on" : this.here ? "Save and play on" : "Save and play",
      ),
    ];
  }

  /** With no panel, to the page. */
  turnTo(panel) {
    [this.panel, this.writing] = [panel ?? this.panel, !panel];
    panel?.show?.();
    this.redraw();
    panel?.follow?.(this.caret);
  }

  #view() {
    const tab = (label, name, panel) =>
      h(
        "button.quiet",
        {
          key: label,
          class: { "folio-write": !panel },
          "aria-pressed": panel ? panel === this.panel && !(this.writing && isNarrow()) : this.writing,
          onclick: () => this.turnTo(panel),
        },
        icon(name),
        label,
      );
    return h(
      ".folio-sides",
      { class: { writing: this.writing } },
      h(
        ".folio-tabs",
        { role: "group", "aria-label": "Show" },
        tab("Write", "pencil"),
        this.panels.map((panel) => tab(panel.label, panel.icon, panel)),
      ),
      h(".folio-page", buttons(this), this.quill.node, remarkBar(this)),
      h(
        "section.folio-panel",
        { key: this.panel.label, tabindex: 0, "aria-label": this.panel.label },
        this.panel.view(),
      ),
    );
  }
}

const isNarrow = () => matchMedia("(max-width: 860px)").matches;
