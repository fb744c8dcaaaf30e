// What the GM's and the players' screens are set in: the top bar, the panes, and a phone's tabs.

import { FAR_AWAY, HOW_TO_REACH } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { soundSwitch } from "../show/sound.js";
import { chatBox, logView } from "./log.js";

export function toolButton(label, name, onclick, props = {}) {
  return h(
    "button.quiet.tool",
    { key: name, title: label, onclick, ...props },
    icon(name),
    h("span.tool-label", label),
  );
}

/** @param {Table} table */
export function topBar(table, tools) {
  const { game, name, seat } = table.screen;
  return h(
    "header.top.banner",
    h("span.crest", icon(game.icon)),
    h(
      ".top-title",
      h("h1", name),
      h("p.eyebrow", name !== game.title && h("span.of-game", game.title), !seat.tv && seat.name),
    ),
    soundSwitch(table),
    tools,
  );
}

/** @param {Table} table @param {unknown} [further] */
export function warnings(table, further) {
  const resume = () => table.post("/pause", { paused: false });
  return h(
    ".warnings",
    { role: "alert" },
    !table.connected &&
      h("p.offline.notice.bad", icon("warning"), "Connection lost. Trying again…", FAR_AWAY && ` ${HOW_TO_REACH}`),
    further,
    table.screen.seat.bot &&
      !table.gm &&
      h(
        "p.notice",
        icon("robot"),
        "A bot is playing for you.",
        h("button", { onclick: () => table.post("/seat", { bot: false }) }, "Take over"),
      ),
    table.screen.paused &&
      h(
        "p.paused.notice.warning",
        icon("pause"),
        "Someone has paused the scene. Take a moment together.",
        table.inCharge && h("button", { onclick: resume }, icon("play"), "Resume"),
      ),
  );
}

/**
 * `panes` are `{name, label, icon, body}`, in their order on a wide screen; the log comes last.
 * @param {Table} table
 * @param {{ tools: unknown, stage: unknown, dock: unknown, panes: any[], notices?: unknown }} parts
 */
export function frame(table, { tools, stage, dock, panes, notices }) {
  const log = { name: "log", label: "Log", icon: "speech", body: [logView(table), chatBox(table)] };
  const all = [...panes, log];
  const shown = table.ui.pane;
  const show = (name) => (
    (table.ui.unread &&= name !== "log"), table.choose("pane", name === shown && table.screen.mat ? "play" : name)
  );
  const paneView = ({ name, label, body }) =>
    h(
      "section.pane",
      { key: name, class: { [name]: true, shown: name === shown }, "aria-label": label },
      h("h2.sr-only", label),
      body,
    );
  const tab = (pane) =>
    h(
      "button.quiet",
      {
        key: pane.name,
        class: `tab-${pane.name}`,
        "aria-current": pane.name === shown || null,
        onclick: () => show(pane.name),
      },
      icon(pane.icon),
      pane.label,
      pane === log && table.ui.unread && h("span.unread", h("span.sr-only", ", new message")),
    );
  return h(
    ".frame",
    { class: { "on-map": table.screen.mat } },
    topBar(table, tools),
    h("main.floor", warnings(table, notices), stage, h(".panes", all.map(paneView), dock)),
    h(
      "nav.tabs.banner",
      { "aria-label": "Parts of the table" },
      [...all].sort((a, b) => +(b.name === "play") - +(a.name === "play")).map(tab),
    ),
  );
}
