// A player's screen: what I can do now, my sheet, everyone else, and the log.

import { coachTile, reviewTile } from "../coach/buttons.js";
import { confirmed, openSheet } from "../dialog.js";
import { h, useStyles } from "../dom.js";
import { medal } from "../door.js";
import { awayNotice, castNews, company, heroCorner, shopSigns, troupe } from "../evening/scene.js";
import { icon } from "../icons.js";
import { journalButton } from "../notebook/button.js";
import { aimedOffers, targetOf, turnable } from "./aim.js";
import { panelId } from "./alerts.js";
import { stayAwake } from "./awake.js";
import { figureHead, figureList } from "./cards.js";
import { deck, groupsOf, loose, moveSections, openMoves, playArea, tile, trayOf } from "./dock.js";
import { frame, toolButton } from "./frame.js";
import { openRules } from "./help.js";
import { openMenu, pauseScene } from "./menu.js";
import { meterList, statList } from "./meters.js";
import { hostEntries, hostsCode, undoButton } from "./narrator/host.js";
import { bookPage, isReading, ownRows } from "./narrator/page.js";
import { choices, isChoosing, ownStory, standIns } from "./narrator/ways.js";
import { leadOffers, offerButton } from "./offers.js";
import { calm, panelList, pressing, quiet, urgent } from "./panels.js";
import { questionList } from "./questions.js";
import { abreast, ranks, sides } from "./ranks.js";
import { stage } from "./stage.js";
import { hasEnded, onShow, playbill, revealedList } from "./story.js";

const MOST_TILES = 4;

export async function start() {
  await useStyles("narrator");
  stayAwake();
  return playerView;
}

/** @param {Table} table */
function playerView(table) {
  const me = playing(table);
  /** @type {import("./menu.js").Entry[]} */
  const entries = [
    ...(table.inCharge ? hostEntries(table) : []),
    ["Another character", "plus", () => openNewCharacter(table)],
    ["House rules", "gear", () => table.open("table/house_rules", "openHouseRules")],
    table.inCharge
      ? ["Pause the scene", "pause", () => pauseScene(table)]
      : ["Leave this seat", "back", () => leaveSeat(table)],
  ];
  return frame(table, {
    tools: [
      table.inCharge ? undoButton(table) : toolButton("Pause the scene", "pause", () => pauseScene(table)),
      journalButton(table),
      toolButton("Rules", "book", () => openRules(table)),
      toolButton("Menu", "menu", () => openMenu(table, entries)),
    ],
    stage: stage(table),
    dock: questionList(table),
    panes: [
      {
        name: "own",
        label: "Sheet",
        icon: "person",
        body: me
          ? sheetPane(table, me)
          : awayNotice(table) || hostsCode(table) || h("p.empty", icon("person"), "You have no character yet."),
      },
      { name: "play", label: "Play", icon: "dice", body: playPane(table, me) },
      { name: "everyone", label: "Table", icon: "people", body: tablePane(table) },
    ],
  });
}

/** @param {Table} table */
async function leaveSeat(table) {
  const text = "Its characters stay at the table, and anyone can take the seat: you too, on another phone.";
  if (await confirmed("Leave this seat?", { text, yes: "Leave it" })) table.post("/seat", { leave: true });
}

/**
 * The character in hand. It changes by itself to the one whom the table is waiting for, and from one who is down to a newcomer.
 * @param {Table} table
 * @returns {Shapes.Card | undefined}
 */
function playing({ screen, ui }) {
  const mine = screen.cards.filter((card) => card.mine);
  const standing = mine.filter((card) => !card.down);
  const newcomer = standing.find((card) => ui.held && !ui.held.includes(card.id));
  if (newcomer && !standing.some((card) => card.id === ui.playing)) ui.playing = undefined;
  ui.held = mine.map((card) => card.id);
  /** @param {Shapes.Card} card */
  const leads = (card) => !(card.down && standing.length) && card.offers?.some((offer) => offer.primary);
  const wanted = mine.filter((card) => card.due || urgent(card.panels).length || leads(card));
  const call = wanted.map((card) => card.id).join();
  if (call !== ui.called && !wanted.some((card) => card.id === ui.playing)) ui.playing = wanted[0]?.id ?? ui.playing;
  ui.called = call;
  return mine.find((card) => card.id === ui.playing) ?? standing[0] ?? mine[0];
}

/** @param {Table} table @param {Shapes.Card | undefined} me */
function switcher(table, me) {
  const mine = table.screen.cards.filter((card) => card.mine);
  /** @param {Shapes.Card} card */
  const chip = (card) =>
    h(
      "button.chip",
      { key: card.id, "aria-pressed": card === me, onclick: () => table.choose("playing", card.id) },
      medal(card),
      card.name,
    );
  return mine.length > 1 && h(".switcher.cluster", { role: "group", "aria-label": "Your characters" }, mine.map(chip));
}

/** @param {Table} table @param {Done} [done] */
function newCharacter(table, done) {
  const ways = table.screen.board.offers.filter((offer) => offer.group_id === "new_character");
  return h(
    ".leads.ways",
    ways.map((offer) => offerButton(table, offer, { big: true, done })),
  );
}

/** @param {Table} table */
function openNewCharacter(table) {
  openSheet({ title: "New character", icon: "person", body: (sheet) => newCharacter(table, sheet.close) });
}

/** @param {Table} table @param {Shapes.Card | undefined} me */
function offersOf(table, me) {
  const { screen } = table;
  const offers = [
    ...aimedOffers(table, me),
    ...screen.board.offers.filter((each) => each.group_id !== "new_character"),
  ];
  return isChoosing(screen) ? offers.map((each) => ({ ...each, primary: false })) : offers;
}

/** @param {Table} table @param {Shapes.Card | undefined} me */
function playPane(table, me) {
  const { board, fight, mat, questions, seat } = table.screen;
  const offers = offersOf(table, me);
  const [latest, earlier] = revealedList(table);
  const asked = me && questions.some((question) => question.figure === me.id);
  const forLater = ["who", "ruling"].includes(table.screen.narration?.kind ?? "");
  const [own, shared] = forLater ? [[], []] : [urgent(me?.panels), pressing(board.panels)];
  const waiting = [...own, ...shared];
  const called = [
    panelList(table, own, "own"),
    panelList(table, table.screen.narration ? shared.map(ownRows) : shared, "board"),
  ];
  const book = isReading(table.screen) && bookPage(table);
  // A host with no hero has the laptop as a screen for all.
  const seatless = !me && !table.inCharge;
  const away = awayNotice(table);
  const welcome = away || h(".welcome.stack", h("h2", `Welcome, ${seat.name}`), h("p.soft", "Who will you be?"));
  const shown = hasEnded(table) ? "ending" : onShow(table)[0]?.key;
  const facing = sides(table.screen)[1].some((card) => !card.down);
  return playArea(table, {
    kind: shown || book ? "telling" : facing && !mat ? "facing" : "",
    news: [book ? book.news : shown, hasEnded(table), ...waiting.map(panelId), castNews(table)].filter(Boolean).join(),
    scene: [
      !fight.on && troupe(table),
      book ? book.parts : latest,
      !mat && (!(shown || book) || facing) && vista(table, me, offers),
      mat && [called, (!book || asked) && trayOf(table)],
      !book && (shown || mat) && earlier,
    ],
    dock: () => [
      !mat && !(fight.on && waiting.length) && trayOf(table),
      shopSigns(table, me),
      switcher(table, me),
      me ? h(".me", figureHead(table, me)) : seatless && !waiting.length && welcome,
      !mat && waiting.length > 0 && h(".called", called),
      seatless && !away && newCharacter(table),
      !asked && [choices(table), leadOffers(table, offers), ownStory(table).row, smallMoves(table, me, offers)],
    ],
  });
}

/**
 * The foes in the scene's picture, where a tap turns the big button on one. With none standing, the party.
 * @param {Table} table
 * @param {Shapes.Card | undefined} me
 * @param {Shapes.Offer[]} offers
 */
function vista(table, me, offers) {
  const [party, all] = sides(table.screen);
  const standing = all.filter((card) => !card.down);
  const foes = all.length > 8 ? standing : all;
  const target = me && targetOf(table, me, offers);
  /** @param {Shapes.Card} card */
  const dress = (card) => ({
    target: card === target,
    aim: card !== target && turnable(me?.offers ?? [], card.id).length > 0 && (() => table.choose("aim", card.id)),
  });
  const { board, fight } = table.screen;
  return [
    fight.on && meterList(table, board.meters),
    !standing.length && playbill(table),
    h(
      ".vista",
      standing.length
        ? ranks(table, "foes", foes, abreast(foes.length), dress)
        : ranks(table, "party", party, Math.min(party.length, 4)),
    ),
  ];
}

/**
 * The likeliest few, and a card for all the rest. A fight leaves out the groups, such as shops.
 * @param {Table} table
 * @param {Shapes.Card | undefined} me
 * @param {Shapes.Offer[]} offers
 */
function smallMoves(table, me, offers) {
  const { fight, mat } = table.screen;
  const groups = groupsOf(offers);
  const next = offers.filter(
    (offer) => me?.due && !offer.primary && offer.group === groups[0] && !offer.confirm && offer.rolls,
  );
  const now = () => offersOf(table, playing(table));
  /** @param {string} group */
  const groupTile = (group) => {
    const members = () => now().filter((offer) => offer.group === group);
    const open = () => openMoves(group, (done) => moveSections(table, members(), done));
    return tile(group, offers.find((offer) => offer.group === group)?.icon || "hand", open);
  };
  const moves = [...new Set([...loose(offers), ...next])].map((offer) => offerButton(table, offer));
  const oracle = [ownStory(table).card].filter(Boolean);
  const tiles = fight.on ? moves : [...oracle, ...moves.slice(0, 3), ...groups.map(groupTile), ...moves.slice(3)];
  /** @param {Done} done */
  const everything = (done) => {
    const { board } = table.screen;
    return [
      moveSections(table, now(), done),
      standIns(table, done),
      meterList(table, board.meters),
      statList(table, board.stats),
      panelList(table, quiet(board.panels), "board", done),
      revealedList(table)[1],
    ];
  };
  const more = tile(tiles.length || mat ? "More" : "What you can do", "menu", () =>
    openMoves("What you can do", everything),
  );
  const coach = coachTile(table, me) || reviewTile(table);
  return deck(table, coach, tiles.slice(0, MOST_TILES - +fight.on - (mat ? 1 : 0) - (coach ? 1 : 0)), more);
}

/** @param {Table} table @param {Shapes.Card} me */
function sheetPane(table, me) {
  return [
    switcher(table, me),
    h(".me.card", figureHead(table, me)),
    statList(table, me.stats, me.id),
    heroCorner(table, me),
    panelList(table, calm(me.panels), `own ${me.id}`, (offer) => offer.rolls && table.choose("pane", "play")),
  ];
}

/** @param {Table} table */
function tablePane(table) {
  const { board, cards } = table.screen;
  const [party, foes] = sides(table.screen);
  /** @param {Shapes.Card[]} figures */
  const side = (title, name, figures) =>
    figures.length > 0 && [h("h3.side-title", icon(name), title), figureList(table, figures)];
  return [
    table.screen.mat && meterList(table, board.meters),
    side("Foes", "skull", foes),
    side("The party", "people", party),
    company(table),
    !cards.length && h("p.empty", icon("people"), "Nobody is here yet."),
  ];
}
