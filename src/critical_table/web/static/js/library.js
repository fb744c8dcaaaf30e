// The GM's library: every kind of content, to browse, change, bring in and take away.
//
// Its modules share one `library`: { table, kinds, actions, reload() }.

import { attempt, openSheet, toast } from "./dialog.js";
import { h, useStyles } from "./dom.js";
import { icon } from "./icons.js";
import { editAdventure } from "./library/adventure.js";
import { openDownloads } from "./library/downloads.js";
import { titled } from "./library/editor.js";
import { editEntry } from "./library/entry.js";
import { select } from "./library/fields.js";
import { editGrid } from "./library/grid.js";
import { dropTarget, openUpload } from "./library/upload.js";

const EMBLEMS = { foes: "skull", characters: "people", adventures: "map" };
const FURTHER_EMBLEMS = { weapons: "sword", armour: "shield", potions: "potion", spells: "wand", abilities: "star", items: "bag", gear: "bag", equipment: "bag", dice: "dice" };
const emblemOf = (kind) => EMBLEMS[kind.name] ?? FURTHER_EMBLEMS[kind.name] ?? (kind.whole ? "dice" : "scroll");
/** A kind whose keys are fixed, such as a set of dice, can be corrected but not added to. */
const takesMore = (kind) => !kind.whole && !kind.shape.fields.find((shape) => shape.name === kind.key).words;

export async function openLibrary(table, first = "foes") {
  const library = { table, kinds: [], actions: [], reload };
  const shelf = { name: first, query: "", total: 0, entries: [], asked: 0 };
  const kind = () => library.kinds.find((each) => each.name === shelf.name);
  let sheet;

  async function search(start = 0) {
    const asked = ++shelf.asked;
    const page = await attempt(() => table.api.get(`/library/kinds/${shelf.name}`, { q: shelf.query, start }));
    if (!page || asked !== shelf.asked) return;
    Object.assign(shelf, { total: page.total, entries: [...shelf.entries.slice(0, start), ...page.entries] });
    sheet?.redraw();
  }

  async function reload() {
    Object.assign(library, await attempt(() => table.api.get("/library")));
    await search();
  }

  function turnTo(name) {
    Object.assign(shelf, { name, query: "", total: null, entries: [] });
    sheet.redraw();
    search();
  }

  await Promise.all([useStyles("library"), reload()]);
  if (!kind()) return;
  sheet = openSheet({
    title: "Library",
    icon: "bag",
    size: "full",
    body: () =>
      h(
        ".library",
        dropTarget((file) => openUpload(library, kind(), file)),
        contents(library.kinds, shelf.name, turnTo),
        shelfView(library, kind(), shelf, search),
      ),
    foot: () => [
      undoButton(library),
      h("button", { onclick: () => openDownloads(library, kind()) }, icon("download"), "Download"),
      h("button", { onclick: () => openUpload(library, kind()) }, icon("upload"), "Import"),
    ],
  });
}

function contents(kinds, chosen, turnTo) {
  const lead = (kind) => Number(kind.name in EMBLEMS);
  const groups = [
    ["Catalogues", kinds.filter((kind) => !kind.whole).sort((a, b) => lead(b) - lead(a))],
    ["Tables", kinds.filter((kind) => kind.whole)],
  ];
  const tab = (kind) =>
    h(
      "button.quiet",
      { key: kind.name, "aria-current": kind.name === chosen, onclick: () => turnTo(kind.name) },
      icon(emblemOf(kind)),
      h("span.grow", kind.label),
      h("small", kind.count.toLocaleString()),
    );
  const options = groups.flatMap(([, some]) => some).map((kind) => [kind.name, `${kind.label} (${kind.count.toLocaleString()})`]);
  return [
    h(
      "nav.library-side.library-kinds",
      { "aria-label": "Kinds of content" },
      groups.map(([title, some]) => some.length > 0 && [h("p.eyebrow", title), some.map(tab)]),
    ),
    select(options, chosen, turnTo, { class: "library-kinds", "aria-label": "Kind of content" }),
  ];
}

function shelfView(library, kind, shelf, search) {
  const inGrid = kind.formats.includes("csv") && kind.name !== "characters";
  const oninput = (event) => ((shelf.query = event.currentTarget.value), search());
  const nothing = shelf.query ? `Nothing here is called “${shelf.query}”.` : "Nothing here yet. Add the first.";
  return h(
    "section.library-shelf.stack",
    h(
      "header.banner.library-head",
      h("span.medal", icon(emblemOf(kind))),
      h(".grow", h("h3", kind.label), h("p.soft", kind.about)),
      h("span.tag", kind.own ? `${kind.own.toLocaleString()} of your own` : "None of your own yet"),
    ),
    h(
      ".cluster",
      h("input.library-search", { key: kind.name, type: "search", "aria-label": "Search", placeholder: "Search", oninput }),
      inGrid &&
        h(
          "button",
          { class: { primary: kind.whole }, onclick: () => editGrid(library, kind) },
          icon("menu"),
          kind.whole ? "Edit the table" : "Grid and paste",
        ),
      takesMore(kind) && h("button.primary", { onclick: () => edit(library, kind, {}) }, icon("plus"), "Add"),
    ),
    shelf.total === 0 && h("p.library-nothing", nothing),
    kind.whole ? tableView(kind, shelf.entries) : h("ul.library-entries", shelf.entries.map((item) => entryCard(library, kind, item))),
    shelf.total > shelf.entries.length &&
      h("button", { onclick: () => search(shelf.entries.length) }, `Show more of ${shelf.total.toLocaleString()}`),
  );
}

/** A look-up table as a book prints it: `low` and `high` as one range, and no empty columns. */
function tableView(kind, items) {
  if (!items.length) return null;
  const ranged = kind.key === "low";
  const used = kind.shape.fields.map(({ name }) => name).filter((name) => items.some(({ entry }) => name in entry));
  const columns = [kind.key, ...used.filter((name) => name !== kind.key && !(ranged && name === "high"))];
  const worded = (value) => (typeof value === "boolean" ? (value ? "Yes" : "No") : [value].flat().join(", ").replace(/^-(?=\d)/, "−"));
  const first = ({ key, entry }) => (ranged && entry.high > entry.low ? `${key}–${entry.high}` : key);
  const row = (item) => h("tr", h("th", { scope: "row" }, first(item)), columns.slice(1).map((name) => h("td", worded(item.entry[name]))));
  return [
    items[0].stand_in && h("p.soft", h("span.tag.warning", "Stand-in"), " We made this table up. If you have the real one, edit it or paste it in."),
    h(
      ".library-table",
      { tabindex: 0, role: "region", "aria-label": kind.label },
      h("table", h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, ranged && name === "low" ? "Roll" : titled(name))))), h("tbody", items.map(row))),
    ),
  ];
}

function entryCard(library, kind, item) {
  const tool = (word, face, onclick) => h("button.quiet", { "aria-label": `${word} ${item.title}`, title: word, onclick }, face);
  const copy = () => edit(library, kind, { ...item.entry, [kind.key]: `${item.key.slice(0, 75)} copy` });
  return h(
    "li.card.library-entry",
    { key: `${kind.name} ${item.key}`, class: { own: item.own } },
    h("h4", item.title),
    h("p.soft", item.summary || gist(kind, item.entry)),
    h(
      ".library-tools",
      h("span.grow", item.own ? h("span.tag.good", "Yours") : item.stand_in && h("span.tag.warning", "Stand-in")),
      tool("Edit", "Edit", () => edit(library, kind, item.entry, item)),
      takesMore(kind) && tool("Copy", "Copy", copy),
      item.own && tool("Delete", icon("trash"), () => remove(library, kind, item)),
    ),
  );
}

function gist(kind, entry) {
  const told = Object.entries(entry).filter(([key, value]) => ![kind.key, "name"].includes(key) && typeof value !== "object");
  return told.map(([key, value]) => `${key.replaceAll("_", " ")} ${value}`).join(" · ");
}

/** `item` is the entry being changed, if it is not a new one. */
function edit(library, kind, entry, item = undefined) {
  (kind.name === "adventures" ? editAdventure : editEntry)(library, kind, structuredClone(entry), item);
}

async function remove(library, kind, item) {
  const reply = await library.table.post(`/library/kinds/${kind.name}`, { remove: [item.key] });
  if (!reply) return;
  toast([`${item.title} is deleted.`, ...reply.notices].join(" "));
  library.reload();
}

function undoButton({ table, reload }) {
  const step = table.screen.undo ?? "";
  const onclick = async () => (await table.post("/undo", { steps: 1 })) && reload();
  return /^(Edit|Import) /.test(step) && h("button.quiet.library-undo", { onclick }, icon("undo"), `Undo: ${step}`);
}
