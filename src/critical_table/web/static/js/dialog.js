// Sheets (a dialog on a laptop, a drawer on a phone) and toasts.
//
//   const sheet = openSheet({ title: "Seats", icon: "people", body: (sheet) => nodes, foot: (sheet) => buttons });
//   sheet.redraw();  sheet.close();  sheet.node
//
// `body` and `foot` are called again on every redraw and patched in; either may instead be a node that you keep
// up to date yourself. `title` may be a function too. Further options: `size` ("wide" or "full"), `onclose`,
// and `beside`, for a button next to the title.
// Escape, Back and a tap beside it all close a sheet, so its owner must keep whatever was typed there.
// An element with `autofocus` gets the focus. The table redraws all open sheets whenever its screen changes.
//
//   toast("Saved.");  toast(error.message, "bad");  announce(["Only for screen readers."]);
//   if (await confirmed("Remove Tara?", { text: "This can be undone.", yes: "Remove" })) ...
//   await attempt(() => api.post(...))      the result, or undefined after showing the refusal as a toast

import { asRefusal } from "./api.js";
import { keepSteps, onBack } from "./back.js";
import { element, h, patch } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{ node: HTMLDialogElement, redraw: () => void, close: () => void }} Sheet */
/** @typedef {((sheet: Sheet) => unknown) | Element | import("./dom.js").Drawing} Part */

/** @type {Sheet[]} */
const sheets = [];
/** What no sheet may cover, and the redraw of the page, which shows it while none is open. */
let riding = { draw: /** @type {() => unknown} */ (() => null), moved() {} };
const toasts = element(".toasts", { role: "status" });
const spoken = element(".announcer.sr-only", { "aria-live": "polite" });
const notices = element(".notices", toasts, spoken);
document.body.append(notices);
onBack(() => {
  const top = sheets.at(-1);
  if (!top) return false;
  top.close();
  keepSteps(sheets.length);
  return true;
});

/**
 * @param {{ title: string | (() => string), icon?: string, size?: string, body: Part, foot?: Part, beside?: Part,
 *   onclose?: () => unknown }} options
 * @returns {Sheet}
 */
export function openSheet(options) {
  const part = (given) => (typeof given === "function" ? given(sheet) : given);
  const node = element("dialog.sheet", {
    class: options.size,
    oncancel: (event) => event.target === node && (event.preventDefault(), sheet.close()),
    onclose: () => sheet.close(),
    // The second half of a double tap on whatever opened the sheet must not close it.
    onmousedown: (event) => event.target === node && event.detail < 2 && options.size !== "full" && sheet.close(),
  });
  const sheet = {
    node,
    redraw() {
      if (!sheets.includes(sheet)) return;
      const title = part(options.title);
      const foot = part(options.foot);
      node.setAttribute("aria-label", title);
      patch(
        node,
        h(
          ".sheet-head",
          icon(options.icon),
          h("h2", title),
          part(options.beside),
          h("button.quiet.round", { "aria-label": "Close", onclick: () => sheet.close() }, icon("close")),
        ),
        h(".sheet-body", { tabindex: 0 }, part(options.body)),
        foot && h(".sheet-foot", foot),
        sheets.at(-1) === sheet && riding.draw(),
        notices.parentNode === node && notices,
      );
    },
    close() {
      if (!sheets.includes(sheet)) return;
      sheets.splice(sheets.indexOf(sheet), 1);
      (sheets.at(-1)?.node ?? document.body).append(notices);
      node.close();
      node.remove();
      options.onclose?.();
      if (riding.draw()) riding.moved();
    },
  };
  sheets.push(sheet);
  keepSteps(sheets.length);
  // A modal dialog covers and disables all else, so the notices move into the topmost one.
  node.append(notices);
  document.body.append(node);
  sheet.redraw();
  node.showModal();
  if (riding.draw()) riding.moved();
  return sheet;
}

/** Draws something at the foot of the topmost sheet. @param {() => unknown} draw @param {() => void} moved */
export function keepOnTop(draw, moved) {
  riding = { draw, moved };
}

export function redrawSheets() {
  for (const sheet of [...sheets]) sheet.redraw();
}

export function closeSheets() {
  for (const sheet of [...sheets].reverse()) sheet.close();
}

export function sheetIsOpen() {
  return sheets.length > 0;
}

export function toast(text, tone = "") {
  const note = element(
    ".toast",
    { class: tone, onclick: () => note.remove() },
    tone === "bad" && icon("warning"),
    text,
  );
  for (const old of [...toasts.children].filter((each, n) => each.textContent === text || n > 1)) old.remove();
  toasts.prepend(note);
  setTimeout(() => note.remove(), Math.min(12_000, 3000 + text.length * 50));
}

export function announce(sentences) {
  spoken.append(...sentences.map((sentence) => element("p", sentence)));
  while (spoken.childNodes.length > 30) spoken.firstChild?.remove();
}

export function confirmed(title, { text = "", yes = "Yes" } = {}) {
  return new Promise((resolve) => {
    openSheet({
      title,
      body: () => h("p", text || "Are you sure?"),
      foot: (sheet) => [
        h("button", { onclick: () => sheet.close() }, "Not now"),
        h("button.primary", { autofocus: true, onclick: () => (resolve(true), sheet.close()) }, yes),
      ],
      onclose: () => resolve(false),
    });
  });
}

export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    toast(asRefusal(error).message, "bad");
  }
}
