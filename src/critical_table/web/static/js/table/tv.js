// The TV is a stage: the scene from edge to edge and the cast along the bottom, to be read from across a room.

import { bitmap } from "../bitmaps.js";
import { h, useStyles } from "../dom.js";
import { onTheTv } from "../evening/scene.js";
import { icon } from "../icons.js";
import { soundSwitch } from "../show/sound.js";
import { stayAwake } from "./awake.js";
import { matOf } from "./dock.js";
import { topBar, warnings } from "./frame.js";
import { tray } from "./log.js";
import { meterList, statList } from "./meters.js";
import { ballotView } from "./narrator/ways.js";
import { panelList, urgent } from "./panels.js";
import { ranks, sides } from "./ranks.js";
import { stage } from "./stage.js";
import { endingView, hasEnded, onStage, playbill, revealedView } from "./story.js";
import { titleScene } from "./title.js";

/** How many figures fit across the screen at full size. */
const FILES = 7.2;
const MOST_ROWS = 6;

export async function start() {
  await Promise.all([useStyles("tv"), useStyles("title"), useStyles("narrator")]);
  stayAwake();
  addEventListener("resize", measureCorner);
  document.fonts.addEventListener("loadingdone", measureCorner);
  return tvView;
}

/** @param {Table} table */
function tvView(table) {
  const { backdrop, board, story, mat, fight } = table.screen;
  const shut = () => [
    h("span.no-code", icon("phone")),
    h("p", "The code to scan comes when the table is opened to phones."),
  ];
  if (table.screen.opening) return titleScene(table, { tools: soundSwitch(table), notices: warnings(table), shut });
  requestAnimationFrame(measureCorner);
  const scene = story.revealed.findLast((shown) => !shown.handout);
  return h(
    ".frame.tv.banner",
    { class: { "with-mat": mat, fighting: fight.on } },
    !mat &&
      h(".backdrop", {
        key: backdrop,
        "data-place": backdrop,
        style: { "background-image": `url("${bitmap(backdrop)}")` },
      }),
    topBar(table, h(".tallies", meterList(table, board.meters), statList(table, board.stats))),
    h("main.floor", matOf(table), warnings(table), stage(table), action(table), !hasEnded(table) && cast(table)),
    scene && h(".title-card", { key: `title ${scene.title}`, "aria-hidden": true }, h("p.display", scene.title)),
  );
}

/** The corner with the tallies is as tall as the game makes it, and the dice keep below it. */
function measureCorner() {
  const [corner, pane] = [".tv > .top", ".tv .pane.play"].map((each) => document.querySelector(each));
  if (!corner || !pane) return;
  const { bottom } = corner.getBoundingClientRect();
  const top = pane.getBoundingClientRect().top + parseFloat(getComputedStyle(pane).paddingTop);
  const { style } = document.documentElement;
  style.setProperty("--corner", `${bottom + 8}px`);
  style.setProperty("--under-corner", `${Math.max(0, bottom + 8 - top)}px`);
}

/** The middle of the stage: the words, and beside them the dice. @param {Table} table */
function action(table) {
  const { board, fight, mat } = table.screen;
  const ending = endingView(table);
  const { shown, key, letters, share, fit } = onStage(table) ?? {};
  if (table.ui.passed !== key) delete table.ui.passed;
  const [dice, called] = [!ending && tray(table), urgent(board.panels)];
  const ballot = !ending && ballotView(table);
  const idle = !ballot && !shown && !ending && !fight.on && !mat && !dice && !called.length;
  const words = {
    key,
    style: { "--letters": letters, "--width": share, "--fit": fit },
    onanimationstart: ({ animationName }) => animationName === "pass" && table.choose("passed", key),
  };
  return h(
    "section.pane.shown.play",
    { key: "play", tabindex: 0, "aria-label": "The scene" },
    h("h2.sr-only", "The scene"),
    idle && playbill(table),
    ending,
    shown && h(".words", words, revealedView(table, shown)),
    (ballot || dice || called.length > 0) && h(".tv-tray", ballot || [dice, panelList(table, called, "board")]),
    onTheTv(table),
  );
}

/** The party and its friends, facing the foes. Nobody can scroll a TV, so a crowd is drawn smaller. @param {Table} table */
function cast(table) {
  const { cards, fight, mat } = table.screen;
  const [party, foes] = sides(table.screen);
  const tallest = mat ? 0.62 : fight.on ? 1.55 : 0.8;
  const [{ rows, zoom }] = Array.from({ length: MOST_ROWS }, (_, n) => {
    const files = Math.ceil(party.length / (n + 1)) + Math.ceil(foes.length / (n + 1));
    return { rows: n + 1, zoom: Math.min(1.25, FILES / files, tallest / (n + 1)) };
  }).sort((a, b) => b.zoom - a.zoom);
  return (
    cards.length > 0 &&
    h(
      ".cast",
      { key: "cast", style: { "--zoom": zoom } },
      ranks(table, "party", party, Math.ceil(party.length / rows)),
      foes.length > 0 && h("span.versus", fight.on && !mat && h("span.crest", icon("sword"))),
      ranks(table, "foes", foes, Math.ceil(foes.length / rows)),
    )
  );
}
