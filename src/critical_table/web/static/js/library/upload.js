// Importing a file: a preview of what it would change, or everything that is wrong with it.

import { openSheet, toast } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { faultList } from "./editor.js";
import { select } from "./fields.js";

const ACCEPTED = ".json,.toml,.csv,.tsv,.txt,.xlsx,.ctpack,.zip";
const NAMES_SHOWN = 40;
const CHANGES = { added: "good", replaced: "warning", removed: "bad", unchanged: "" };

/** Properties for an element that takes a dropped file. */
export function dropTarget(take) {
  return {
    ondragover: (event) => event.preventDefault(),
    ondrop: (event) => event.dataTransfer.files[0] && (event.preventDefault(), take(event.dataTransfer.files[0])),
  };
}

/** A file that does not say what it holds is taken to hold the kind that the library is `showing`. */
export function openUpload(library, showing, dropped = undefined) {
  const state = { file: null, kind: "", preview: null, refusal: [], busy: false, asked: 0 };
  const send = (query) => library.table.api.upload("/library/import", state.file, { name: state.file.name, kind: state.kind, ...query });

  async function run(query) {
    const asked = ++state.asked;
    Object.assign(state, { busy: true, refusal: [], preview: null });
    sheet.redraw();
    const reply = await send(query).catch((error) => ({ error }));
    if (asked !== state.asked) return;
    const { error } = reply;
    if (error && !state.kind && error.message.includes("--kind")) return look({ kind: showing.name });
    state.busy = false;
    if (error) state.refusal = error.body?.faults?.map((fault) => fault.text) ?? [error.message];
    else if (query.dry_run) state.preview = reply;
    else return (sheet.close(), toast(`${state.file.name} is imported.`), library.reload());
    sheet.redraw();
  }

  function look(change) {
    if (Object.assign(state, change).file) run({ dry_run: true });
  }

  const onchange = ({ currentTarget: input }) => {
    const [file] = input.files;
    input.value = "";
    if (file) look({ file });
  };
  const kinds = [["", "Work it out from the file"], ...library.kinds.map((kind) => [kind.name, kind.label])];
  const sheet = openSheet({
    title: "Import",
    icon: "upload",
    size: "wide",
    body: () =>
      h(
        ".stack",
        h(
          "label.chip.library-drop",
          dropTarget((file) => look({ file })),
          h("input", { type: "file", accept: ACCEPTED, onchange }),
          icon("upload"),
          h("strong", state.file?.name ?? "Choose a file, or drop it here"),
          h("small", state.file ? "Choose another, or the same one once it is mended" : "A spreadsheet (XLSX, CSV, TSV), JSON, TOML or a pack"),
        ),
        h("label.field", h("span", "What it holds"), select(kinds, state.kind, (kind) => look({ kind }))),
        faultList("Nothing was changed.", state.refusal),
        h(".stack", { role: "status" }, state.busy && h("p.soft", "Reading…"), state.preview && preview(state.preview)),
      ),
    foot: () => h("button.primary", { disabled: !state.preview?.changed, onclick: () => run({}) }, icon("check"), "Import it"),
  });
  look({ file: dropped });
}

function preview({ campaign, changed, changes, joined, notices }) {
  const names = (words, tone, list) =>
    list.length > 0 &&
    h(
      "p",
      h("span.tag", { class: tone }, `${list.length.toLocaleString()} ${words}`),
      ` ${list.slice(0, NAMES_SHOWN).join(", ")}${list.length > NAMES_SHOWN ? ", …" : ""}`,
    );
  return [
    campaign &&
      h("p.notice.warning", icon("warning"), `This is the whole campaign “${campaign.name}”. It takes the place of this unplayed one for good, and players join again.`),
    changes.map((change) =>
      h(".well.stack", h("h3", change.label), Object.entries(CHANGES).map(([how, tone]) => names(how === "unchanged" ? how : `to be ${how}`, tone, change[how]))),
    ),
    names("to join the party", "good", joined),
    notices.map((notice) => h("p.notice.warning", icon("warning"), notice)),
    !changed && h("p.notice", "There is nothing new in this file."),
  ];
}
