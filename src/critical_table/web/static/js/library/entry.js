// One entry in a form.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { openEditor, pathInWords } from "./editor.js";
import { fieldGrid } from "./fields.js";

const ONLY_AT_THE_TABLE = ["id", "hidden", "alias", "veiled", "effects"];

export function editEntry(library, kind, entry, item) {
  const figure = kind.name === "characters";
  const shapes = kind.shape.fields.filter((shape) => !(figure && ONLY_AT_THE_TABLE.includes(shape.name)));
  // A character also has fields that only play fills in. They wait in a fold.
  const waits = (shape) => figure && !shape.required && shape.name !== "portrait" && !kind.usual.includes(shape.name);
  const [main, further] = [shapes.filter((shape) => !waits(shape)), shapes.filter(waits)];
  openEditor(library, kind, {
    title: item ? item.title : `New in ${kind.label}`,
    size: "wide",
    change: () => ({ entries: [{ [kind.key]: "", ...entry }], remove: item?.own ? [item.key] : [] }),
    place: (fault) => pathInWords(fault.path),
    body: (editor) => [
      item && !item.own && takingOver(item),
      fieldGrid(editor, main, entry, []),
      further.length > 0 &&
        h(
          "details.fold",
          { open: further.some((shape) => editor.faultsIn([shape.name]).length) },
          h("summary", "More fields"),
          fieldGrid(editor, further, entry, []),
        ),
    ],
  });
}

export function takingOver(item) {
  const whose = item.stand_in ? "a stand-in of ours" : "the game's own";
  return h("p.notice", icon("help"), `This is ${whose}. Your version takes its place in this campaign until you delete it.`);
}
