// What the join page and the table share: the page that stands in for a table, and a figure's medal.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** The folder of this table's pages, such as "/t/friday/". */
export const BASE = location.pathname.replace(/[^/]*$/, "");

export function door({ emblem = "dice", above = "Critical Table", title }, ...body) {
  return h(
    "main.door",
    h(".door-head.banner", h("span.crest", icon(emblem)), h("p.eyebrow", above), h("h1", title)),
    h(".door-body.stack", body),
  );
}

export function pictureUrl(id) {
  return `${BASE}pictures/${encodeURIComponent(id)}`;
}

/** A portrait, or else the figure's icon: heroes each in a colour of their own, foes in red. */
export function medal({ name, icon: emblem, portrait, hero = true }) {
  const tint = hero ? 70 + ([...name].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 9973, 7) % 13) * 21 : 27;
  return h(
    "span.medal",
    { style: { "--tint": tint } },
    portrait ? h("img", { src: pictureUrl(portrait), alt: "" }) : icon(emblem || "person"),
  );
}
