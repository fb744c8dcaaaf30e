// The log with its chat box, and the tray where the latest dice land.

import { attempt } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { store, stored } from "../stored.js";
import { diceRow, needWords, purpose } from "./dice.js";
import { entryButton, hasMenu } from "./line_menu.js";
import { byMove, latestMoves, loadEarlier } from "./lines.js";
import { furtherCommands, spoken } from "./spoken.js";

const FULL_WINDOW = 60;
const MOVES_IN_TRAY = 3;
const LINES_IN_TRAY = 4;
const DICE_IN_FOLD = 6;

/** @param {Table} table */
export function logView(table) {
  const { lines, noEarlier } = table.ui;
  const earlier = () => attempt(() => loadEarlier(table));
  const sums = (table.ui.sums ??= Boolean(stored("sums")));
  const toggle = () => (store("sums", sums ? null : "shown"), table.choose("sums", !sums));
  const entries = byMove(lines);
  const last = entries.findLast((group) => hasMenu(table, group));
  const menu = (group) => hasMenu(table, group) && entryButton(table, group, group === last);
  return [
    h(
      ".log-scroll",
      { tabindex: 0, role: "group", "aria-label": "What has happened" },
      h(
        ".log-lines",
        lines.length >= FULL_WINDOW && !noEarlier && h("button.quiet", { onclick: earlier }, "Show earlier"),
        !lines.length && h("p.empty", icon("scroll"), "The tale starts here."),
        entries.map((group) => entryView(group, sums, menu(group))),
      ),
    ),
    h(
      "button.quiet.all-sums",
      { "aria-pressed": sums, onclick: toggle },
      icon(sums ? "check" : "plus"),
      "All dice and sums",
    ),
  ];
}

/** What happened, over a fold with its dice and sums. The keyboard opens all folds by one button. @param {Shapes.Line[]} lines */
function entryView(lines, open, menu) {
  /** @param {Shapes.Line} line */
  const isWorking = (line) => line.kind === "event" && (line.tone === "detail" || line.dice.length > 0);
  const told = lines.filter((line) => !isWorking(line));
  const dice = lines.flatMap((line) => (line.undone ? [] : line.dice));
  // Dice that nothing has come of yet are the news.
  const news = told.length ? told : lines.filter((line) => line.dice.length || !lines.some((each) => each.dice.length));
  const working = lines.filter((line) => !news.includes(line));
  const end = news.findLastIndex((line) => line.tone !== "heading") + 1 || news.length;
  const shown = told.length ? dice.slice(0, DICE_IN_FOLD) : [];
  return h(
    ".entry",
    { key: lines[0].id, class: lines[0].kind },
    news.slice(0, end).map(lineView),
    working.length > 0 &&
      h(
        "details.working",
        { key: "working", open },
        h(
          "summary",
          { tabindex: -1 },
          h("span.glimpse", { "aria-hidden": true }, diceRow(shown)),
          dice.length ? "The sums" : "Details",
          icon("chevron"),
        ),
        working.map(lineView),
      ),
    news.slice(end).map(lineView),
    menu,
  );
}

/** @param {Shapes.Line} line */
function lineView(line) {
  return h(
    "p.line",
    { key: line.id, class: { [line.tone]: line.tone, undone: line.undone, rolled: line.dice.length } },
    diceRow(line.dice),
    h(
      line.undone ? "s" : "span",
      line.private && [icon("lock"), h("span.sr-only", "Private: ")],
      line.undone && h("span.sr-only", "Undone: "),
      line.gm && line.kind !== "roll" && !line.voice && [icon("crown"), h("span.sr-only", "From the GM: ")],
      line.said ? spoken(line) : line.text,
    ),
  );
}

/** @param {Table} table */
export function tray(table) {
  const moves = latestMoves(table);
  const left = moves.length - MOVES_IN_TRAY;
  // The first is the move that someone made; the rest followed from it.
  const shown = left > 0 ? [moves[0], ...moves.slice(1 - MOVES_IN_TRAY)] : moves;
  return (
    moves.length > 0 &&
    h(
      ".tray.banner",
      shown.map((lines, index) => [
        index === 1 && left > 0 && h("small", `… ${left} more in the log …`),
        throwView(lines, shown.length > 1),
      ]),
    )
  );
}

/** Whether one roller threw the same dice again, with something to reach. @param {...Shapes.Line} lines */
function triesAgain(...lines) {
  const [one, other] = lines.map(({ cues, dice }) => {
    const aim = cues?.find(({ kind }) => kind === "roll");
    return aim?.by && typeof aim.need === "number" && [aim.by.id, ...dice.map((die) => die.sides)].join();
  });
  return Boolean(one) && one === other;
}

/** Among other moves it has room for one roll: its first, or that roll's last try. @param {Shapes.Line[]} lines */
function throwView(lines, amongOthers) {
  const thrown = lines.filter((line) => line.dice.length);
  const afresh = thrown.findLastIndex((line) => line.dice[0].afresh);
  const [first, ...further] = thrown.slice(Math.max(0, afresh));
  const again = further.findLast((line) => triesAgain(first, line));
  const rolls = !first ? [] : amongOthers ? [again ?? first] : [first, ...lastTwo(further)];
  const words = lines.filter((line) => !line.dice.length || line.kind === "roll");
  const left = words.length - LINES_IN_TRAY;
  const told = left > 1 ? [words[0], ...words.slice(1 - LINES_IN_TRAY)] : words;
  return h(
    ".throw",
    { key: lines[0].id, class: { several: rolls.length > 1 } },
    rolls.length > 0 &&
      h(
        ".thrown",
        rolls.map((line) => rollView(line, rolls.length > 1)),
      ),
    h(
      ".grow",
      (told.length ? told : rolls).map((line, index) => [
        index === 1 && left > 1 && h("small", `… ${left} more in the log …`),
        h("p", { key: line.id, class: line.tone }, line.text),
      ]),
    ),
  );
}

/** Of someone's several saves before the damage, one that worked says more than the last. @param {Shapes.Line[]} rolls */
function lastTwo(rolls) {
  if (rolls.length <= 2) return rolls;
  const aims = rolls.slice(0, -1).map((line) => line.cues?.find(({ kind }) => kind === "roll"));
  const roller = aims.at(-1)?.by?.id;
  const worked = aims.findLastIndex((aim) => aim?.or_less && aim.by?.id === roller && aim.total <= aim.need);
  return [rolls[worked < 0 ? aims.length - 1 : worked], ...rolls.slice(-1)];
}

/** Dice with whose they are, what for and what they needed. @param {Shapes.Line} line */
function rollView(line, amongOthers) {
  const roll = line.kind === "event" && line.cues?.find(({ kind }) => kind === "roll" || kind === "laid");
  return h(
    "span",
    { key: line.id, title: line.text },
    diceRow(line.dice),
    roll &&
      h(
        "small",
        amongOthers && roll.by && h("b", roll.by.name),
        h("span", purpose(roll)),
        h("span", needWords(roll, true)),
      ),
  );
}

/** What is typed and not yet sent outlasts a reload. @param {Table} table */
function typeChat(table, words) {
  store(`chat ${table.base} ${table.screen.seat.id}`, words || null, "sessionStorage");
  table.choose("chat", words);
}

/** @param {Table} table */
export function beginChat(table, words = table.ui.chat) {
  Object.assign(table.ui, { pane: "log", unread: false });
  typeChat(table, words);
  queueMicrotask(() => document.getElementById("chat")?.focus());
}

/** @param {Table} table */
export function chatBox(table) {
  const { ui, screen } = table;
  const typed = (ui.chat ??= stored(`chat ${table.base} ${screen.seat.id}`, "sessionStorage") ?? "");
  const bare = (words) => words.toLowerCase().replace(/["“”]/g, "");
  const others = [{ id: "gm", name: screen.game.gm_title }, ...screen.seats].filter(
    (seat) => seat.id !== screen.seat.id,
  );
  const commands = [
    ["/roll ", "Roll"],
    ["/gmroll ", "Roll in secret"],
    ...furtherCommands(table),
    ...others.map((seat) => [`/w "${seat.name}" `, `Whisper to ${seat.name}`]),
  ].filter(([command]) => typed && bare(command) !== bare(typed) && bare(command).startsWith(bare(typed)));
  const onsubmit = async (event) => {
    event.preventDefault();
    const box = event.currentTarget.elements.chat;
    const text = box.value;
    if (!text.trim()) return;
    typeChat(table, (box.value = ""));
    if (!(await table.post("/say", { text })) && !ui.chat) typeChat(table, text);
  };
  const roller = () => table.open("table/roller", "openRoller");
  return h(
    "form.chat-box",
    { onsubmit },
    commands.length > 0 &&
      h(
        ".cluster",
        commands.map(([command, label]) =>
          h("button.chip", { type: "button", onclick: () => beginChat(table, command) }, label),
        ),
      ),
    h(
      "button.quiet.round",
      { type: "button", "aria-label": "Roll any dice", title: "Roll any dice", onclick: roller },
      icon("dice"),
    ),
    h("input", {
      id: "chat",
      "aria-label": "Chat",
      placeholder: "Chat, or / for more",
      autocomplete: "off",
      enterkeyhint: "send",
      value: typed,
      oninput: (event) => typeChat(table, event.currentTarget.value),
    }),
    h("button.quiet.round", { "aria-label": "Send" }, icon("send")),
  );
}
