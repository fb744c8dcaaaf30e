// The GM's screen. First the big button, then the scene between the party and the foes, then the log. All else is
// under More and Menu.

import { h, useStyles } from "../../dom.js";
import { castNews, eveningCall, eveningEntries, eveningTools, onTheLaptop } from "../../evening/scene.js";
import { icon } from "../../icons.js";
import { panelId } from "../alerts.js";
import { stayAwake } from "../awake.js";
import { figureList } from "../cards.js";
import { deck, loose, moveSections, openMoves, playArea, tile, trayOf } from "../dock.js";
import { frame, toolButton } from "../frame.js";
import { handsSection, handsTile } from "../hands/section.js";
import { openRules } from "../help.js";
import { latestMoves } from "../lines.js";
import { openMenu, pauseScene } from "../menu.js";
import { meterList, statList } from "../meters.js";
import { leadOffers, offerButton, otherOffers } from "../offers.js";
import { panelList, pressing, quiet } from "../panels.js";
import { questionList } from "../questions.js";
import { sides } from "../ranks.js";
import { stage } from "../stage.js";
import { endingView, playbill, revealedList } from "../story.js";
import { besideTheLead, demoted, follow, nextInScript, otherRolls, scriptView, storySection } from "./adventure.js";
import { botSection, botTile } from "./bots.js";
import { draftList } from "./drafts.js";
import { invitation, openInvite } from "./invite.js";
import { machineWarnings } from "./machine.js";
import { openingView } from "./opening.js";
import { rewindButton } from "./rewind.js";
import { listenForShortcuts, openShortcuts } from "./shortcuts.js";
import { duel, spotlight } from "./spotlight.js";

/** The groups of offers that stand beside their figures. @type {Partial<Record<Required<Shapes.Offer>["group_id"], string>>} */
const PANES = { new_character: "party", foes: "foes" };

/** @param {Table} table */
export async function start(table) {
  await Promise.all([useStyles("hosting"), useStyles("gm"), useStyles("title")]);
  listenForShortcuts(table);
  stayAwake();
  return gmView;
}

/** @param {Table} table */
function gmView(table) {
  const { screen } = table;
  if (screen.opening) return openingView(table, tools(table));
  const [heroes, foes] = sides(screen);
  /** @type {Record<string, Shapes.Offer[]>} */
  const offers = { party: [], foes: [], play: [] };
  for (const offer of boardOffers(table)) {
    offers[(!offer.primary && offer.group_id && PANES[offer.group_id]) || "play"].push(offer);
  }
  // On a map the foes' pane is opened by a tab, so its moves need no second button of that name.
  if (screen.mat) offers.foes = offers.foes.map((offer) => ({ ...offer, group: "" }));
  /** @param {Shapes.Card[]} figures */
  const side = (name, label, emblem, figures, nobody) => ({
    name,
    label,
    icon: emblem,
    body: [
      h("p.side-title", { "aria-hidden": true }, icon(emblem), label),
      figureList(table, figures, { shape: figures.length > 5 ? "small" : "" }) || h("p.empty", nobody),
      name === "party" && meterList(table, screen.board.meters),
      name === "party" && eveningTools(table),
      otherOffers(table, offers[name], name),
    ],
  });
  const badge = heroes.length > 0 && foes.length > 0 && table.tool("forecast")?.forecastBadge(screen, table);
  return frame(table, {
    tools: tools(table),
    notices: machineWarnings(table),
    stage: stage(table, badge && h(".forecast-holder", badge)),
    dock: questionList(table),
    panes: [
      side("party", "Party", "people", heroes, "No heroes yet. Players can make their own once they join."),
      { name: "play", label: "Play", icon: "dice", body: playPane(table, offers.play) },
      side("foes", "Foes", "skull", foes, "All is quiet."),
    ],
  });
}

/** @param {Table} table */
function boardOffers(table) {
  return table.screen.board.offers.filter(
    (offer) => offer.group_id !== "hands" && (offer.action !== "bot_turn" || offer.primary),
  );
}

/** @param {Table} table @param {Shapes.Offer[]} offers */
function playPane(table, offers) {
  const { board, cards, fight, story, mat, drafts } = table.screen;
  const script = !fight.on && story.scene;
  const step = script && script.steps.find((each) => each.awaiting);
  const ending = endingView(table);
  follow(table);
  // While a scene leads, the big button is its next step.
  const moves = offers.map((offer) => (script || ending ? { ...offer, primary: false } : offer));
  const [called, acting] = [pressing(board.panels), spotlight(table)];
  const idle = !fight.on && !script && !called.length;
  const leads = cards.length > 0 && !moves.some((offer) => offer.primary);
  const begin = story.offers?.filter((offer) => idle && offer.action === "begin_adventure") ?? [];
  const { lead: next, beside } = script
    ? nextInScript(table, script)
    : { lead: begin.map((offer) => ({ ...offer, primary: leads })), beside: [] };
  const rolled = latestMoves(table).some((lines) => lines.some((line) => line.dice.length));
  const live = [
    draftList(table),
    panelList(table, script && next.length ? called.map(demoted) : called, "board"),
    !fight.on && (script || !mat) && (step && next.length ? otherRolls(acting) : acting),
    (script ? rolled : !ending) && trayOf(table),
  ];
  const invited = !ending && invitation(table);
  // A fight of the GM's own is one tap away, unless the script has that very button.
  const small = loose(moves).filter((offer) => !offer.confirm && !(script && offer.key === next[0]?.key));
  small.sort((a, b) => +(b.action === "start_fight") - +(a.action === "start_fight"));
  const first = [...(script || leads ? [] : next), ...small];
  return playArea(table, {
    kind: script ? "adventure" : "",
    news: [
      script && script.name,
      ending && "ending",
      step && step.name,
      ...called.map(panelId),
      drafts.length,
      castNews(table),
    ]
      .filter(Boolean)
      .join(),
    scene: [
      invited,
      eveningCall(table),
      onTheLaptop(table),
      ending,
      !script && !ending && !mat && (fight.on ? duel(table) : [playbill(table), h(".vista")]),
      !step && live,
      story.scene && (script || mat) && scriptView(table, story.scene, step && live),
    ],
    dock: () => [
      (fight.on || (mat && !script)) && acting,
      leadOffers(table, [...moves, ...next]),
      besideTheLead(table, beside),
      deck(
        table,
        fight.on && botTile(table),
        first.slice(0, fight.on || mat ? +!mat : 2).map((offer) => offerButton(table, offer)),
        handsTile(table),
        tile("More", "menu", () => openMoves("At the table", (done) => everything(table, done))),
      ),
    ],
  });
}

/** @param {Table} table @param {() => void} done */
function everything(table, done) {
  const { board, fight, story } = table.screen;
  const offers = boardOffers(table).map((offer) => ({ ...offer, primary: false }));
  return [
    fight.on && botSection(table, done),
    moveSections(table, offers, done),
    handsSection(table, done),
    storySection(table, done),
    statList(table, board.stats),
    panelList(table, quiet(board.panels), "board"),
    fight.on && story.scene && scriptView(table, story.scene, null),
    revealedList(table),
  ];
}

/** @param {Table} table */
function tools(table) {
  const { mat, redo, opening } = table.screen;
  /** @type {import("../menu.js").Entry[]} */
  const often = [
    ["Notebook", "scroll", () => table.open("notebook/open", "openNotebook")],
    ["Maps", "map", () => table.open("maps/gallery", "openMaps")],
    ["Library", "bag", () => table.open("library", "openLibrary")],
    ["Invite", "phone", () => openInvite(table)],
  ];
  /** @type {import("../menu.js").Entry[]} */
  const seldom = [
    ...eveningEntries(table),
    [mat ? "Put the mat away" : "Battle mat", "map", () => table.act("set_mat", { on: !mat })],
    ["Rules", "book", () => openRules(table)],
    ["Music", "music", () => table.open("show/music_sheet", "openMusic")],
    ["Seats", "people", () => table.open("table/gm/seats", "openSeats")],
    ["Make me an evening", "wand", () => table.open("generator/maker", "openMaker")],
    ["Play with no GM", "robot", () => table.open("table/narrator/begin", "openNarrator")],
    ["Forecast", "chart", () => table.open("forecast", "openForecast")],
    ["Look back on the last fight", "chart", () => table.open("coach/review", "openReview")],
    ["House rules", "gear", () => table.open("table/house_rules", "openHouseRules")],
    ["Set any value", "pencil", () => table.open("table/gm/values", "openValues")],
    ["Pause the scene", "pause", () => pauseScene(table)],
    ["Shortcuts", "keys", openShortcuts],
    ["Back to the lobby", "home", () => location.assign("/")],
  ];
  const menu = toolButton("Menu", "menu", () => openMenu(table, [...often, ...seldom]));
  if (opening) return [toolButton("Invite, or add a TV", "tv", () => openInvite(table)), menu];
  return [
    // Before Undo, which then stays under the pointer when Redo comes.
    redo && rewindButton(table, "redo"),
    rewindButton(table, "undo"),
    often.map(([label, name, action]) => toolButton(label, name, action, { class: "roomy" })),
    menu,
  ];
}
