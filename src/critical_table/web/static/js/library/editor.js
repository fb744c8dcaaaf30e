// What the form, the grid and the adventure editor share: a sheet that saves, shows faults and guards unsaved work.

import { confirmed, openSheet, toast } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";

/**
 * `body(editor)` draws it and `change()` gives what to send. `place(fault)` words where a fault is, and
 * `show(fault)` brings that place into view. `tools(editor)` are further buttons.
 */
export function openEditor(library, kind, { title, size, body, change, place, show = undefined, tools = undefined }) {
  // Drawing a part for the first time may give it an empty object, which is no change.
  const fingerprint = () => JSON.stringify(change(), (_, value) => (JSON.stringify(value) === "{}" ? undefined : value));
  let closing = false;
  const editor = {
    library,
    faults: [],
    suggestions: Object.fromEntries(library.kinds.map(({ name }) => [name, []])),
    redraw: () => sheet.redraw(),
    faultsAt: (path) => editor.faults.filter((fault) => String(fault.path) === String(path)),
    faultsIn: (path) => editor.faults.filter((fault) => path.every((part, n) => fault.path[n] === part)),
  };

  async function save() {
    try {
      const reply = await library.table.send(`/library/kinds/${kind.name}`, change());
      closing = true;
      sheet.close();
      toast([reply.changed ? "Saved." : "Nothing had changed.", ...reply.notices].join(" "));
      library.reload();
    } catch (error) {
      if (error.status === undefined) throw error;
      editor.faults = error.body.faults ?? [{ path: [], row: null, column: "", message: error.message }];
      show?.(editor.faults[0]);
      sheet.redraw();
      /** @type {HTMLElement} */ (sheet.node.querySelector(".library-faults")).focus();
    }
  }

  const worded = (fault) => [place(fault), fault.message].filter(Boolean).join(": ");
  const sheet = openSheet({
    title,
    icon: "pencil",
    size,
    body: () => h(".stack", faultList("Not saved yet.", editor.faults.map(worded)), body(editor), suggestionLists(editor)),
    foot: () => [tools?.(editor), h("button.primary", { onclick: save }, icon("check"), "Save")],
  });
  const clean = fingerprint();
  const close = sheet.close;
  sheet.close = async () => {
    if (!closing && fingerprint() !== clean) {
      if (!sheet.node.open) sheet.node.showModal();
      if (!(await confirmed("Throw away your changes?", { text: "They have not been saved.", yes: "Throw away" }))) return;
    }
    closing = true;
    close();
  };
  return editor;
}

function suggestionLists(editor) {
  return Object.entries(editor.suggestions).map(([name, found]) =>
    h("datalist", { key: name, id: `suggest-${name}` }, found.map((each) => h("option", { value: each.key }, each.summary))),
  );
}

export function faultList(heading, lines) {
  return (
    lines.length > 0 &&
    h(
      ".library-faults.notice.bad",
      { role: "alert", tabindex: 0 },
      icon("warning"),
      h(".grow", h("strong", `${heading} Fix ${lines.length > 1 ? "these" : "this"}:`), h("ul", lines.map((line) => h("li", line)))),
    )
  );
}

export function titled(name) {
  const words = String(name).replaceAll("_", " ").replace(/\b(ac|hp|xp|esp)\b/g, (letters) => letters.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A path such as ["items", 1, "name"] as "Items 2 › Name". */
export function pathInWords(path) {
  return path.map((part, n) => (typeof part === "number" ? ` ${part + 1}` : `${n ? " › " : ""}${titled(part)}`)).join("");
}
