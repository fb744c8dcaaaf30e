// Unsaved writing, kept on this device until it is saved or thrown away.
//
// A draft is { kind, slot, title, time, value }. Its `slot` says what was being written: "new", "grid",
// "edit KEY", "copy KEY" or "earlier KEY".

import { toast } from "../dialog.js";
import { store, stored } from "../stored.js";

/** @param {Table} table */
const name = (table) => `library drafts ${table.base} ${table.screen.game.id}`;
const inHand = (table) => `page in hand ${table.base}`;
const others = (table, kind, slot) => draftsOf(table).filter((each) => each.kind !== kind.name || each.slot !== slot);

/** The newest first. */
export function draftsOf(table) {
  return stored(name(table)) ?? [];
}

export function draftIn(table, kind, slot) {
  return draftsOf(table).find((each) => each.kind === kind.name && each.slot === slot);
}

export function keepDraft(table, kind, slot, title, value) {
  store(name(table), [{ kind: kind.name, slot, title, time: Date.now(), value }, ...others(table, kind, slot)]);
}

export function dropDraft(table, kind, slot) {
  store(name(table), others(table, kind, slot));
}

/** Notes the slot that this tab has in the adventure editor, or with null that it has none. */
export function holdDraft(table, slot) {
  store(inHand(table), slot, "sessionStorage");
}

/** Reopens the adventure that a reload interrupted, and says whether it did. Any other draft is only mentioned. */
export function resumeDraft(table) {
  const drafts = table.screen.seat.gm ? draftsOf(table) : [];
  const draft = drafts.find((each) => each.slot === stored(inHand(table), "sessionStorage"));
  if (draft) table.open("adventures/open", "openDesk", { draft });
  else if (drafts.length) toast(`Your draft of ${drafts[0].title} is not saved yet. It is kept in the library.`);
  return Boolean(draft);
}
