// The page behind the QR code: take a seat with one tap, pull up a new one, or ask the GM for one.

import { Api, asRefusal, takeKey } from "./api.js";
import { attempt, toast } from "./dialog.js";
import { find, h, patch } from "./dom.js";
import { BASE, door, medal } from "./door.js";
import { icon } from "./icons.js";
import { store, stored } from "./stored.js";
import { wearLook } from "./theme.js";

const REFRESH = 1500;
/** A request outlasts a reload, or the GM would let in a phone that has lost its token. Its key waits this long. */
const ASKING_LASTS = 3600_000;
const ASKING = `asking ${BASE}`;
const page = find("#page");
const api = new Api(`${BASE}api`, takeKey(`${BASE} join`));
const oldKey = stored(`key ${BASE} player`);
/** @type {Shapes.Screen | null} */
const oldScreen = oldKey && (await new Api(api.base, oldKey).get("/screen").catch(() => null));
const oldSeat = oldScreen?.seat;
/** What has been asked for, while the answer is on its way. @type {{ seat?: string } | null} */
let sitting = null;
let room;
/**
 * The seat that has been tapped, while the page asks about it. With a `token`, the GM is being asked: for
 * a taken `seat`, or by someone `fresh` for their `wish`.
 * @type {{ seat?: { id: string }, fresh?: boolean, wish?: object, name?: string, token?: string, number?: string } | null}
 */
let chosen = null;

const namesOf = (seat) => seat.characters.map((each) => each.name).join(" and ") || seat.name;

function choose(next) {
  chosen = next;
  store(ASKING, next?.token ? { ...next, knocking: false, at: Date.now() } : null);
  draw();
}

function enter(key) {
  store(ASKING, null);
  location.replace(`${BASE}#key=${key}`);
}

async function sit(seat) {
  if (sitting) return;
  sitting = seat;
  draw();
  const reply = await attempt(() => api.post("/join", oldSeat ? { ...seat, leaving: oldKey } : seat));
  if (reply) return enter(reply.key);
  sitting = null;
  chosen = null;
  refresh();
}

/** A phone has one seat, so one that has a seat already is asked before it gives that up. */
function take(wish, name) {
  if (oldSeat) return choose({ wish, name });
  if (!room.admitting) return sit(wish);
  const seat = room.seats.find((each) => each.id === wish.seat);
  ask({ wish, seat, name: wish.name, fresh: true });
}

function ask(asking) {
  asking.token = crypto.getRandomValues(new Uint32Array(6)).join("-");
  choose(asking);
  knock(asking);
}

function requestOf({ fresh, wish, seat, token }) {
  return { ...(fresh ? { ...wish, new: true } : { seat: seat.id }), knock: token };
}

/** If the GM has already said yes, the seat is this phone's all the same. */
async function withdraw(asking) {
  choose(null);
  const reply = await api.post("/join", { ...requestOf(asking), withdrawn: true }).catch(asRefusal);
  if (reply.key) enter(reply.key);
}

async function knock(asking) {
  if (asking.knocking) return;
  asking.knocking = true;
  const reply = await api.post("/join", requestOf(asking)).catch((error) => {
    const { status, message } = asRefusal(error);
    // The GM may have said yes meanwhile, and only this token gets the key.
    return !status || status === 429 ? { state: "waiting", number: asking.number } : toast(message, "bad");
  });
  asking.knocking = false;
  if (reply?.key) return enter(reply.key);
  if (chosen !== asking) return;
  if (reply?.state === "refused") toast(`The ${room.game.gm_title} did not let this phone in.`, "bad");
  choose(reply?.state === "waiting" ? Object.assign(asking, { number: reply.number }) : null);
}

function question(asking) {
  const { seat, wish, name, token, number } = asking;
  const gm = room.game.gm_title;
  if (wish && oldSeat) {
    const old = room.seats.find((each) => each.id === oldSeat.id);
    const mine = old ? namesOf(old) : oldSeat.name;
    return h(
      ".card.stack.asking",
      h("h2", `Change to ${name}?`),
      h("p", `This phone plays ${mine}, whose seat will be free for someone else. To play both, ask the ${gm}.`),
      h("button.primary.big", { onclick: () => sit(wish) }, `Change to ${name}`),
      h("button", { onclick: () => enter(oldKey) }, `Carry on as ${mine}`),
    );
  }
  return h(
    ".card.stack.asking",
    { role: "status" },
    medal(seat?.characters[0] ?? { name: seat?.name ?? name ?? "?" }),
    token
      ? [
          h("h2", `Asking the ${gm}…`),
          h("p", "Their screen shows the same number."),
          h("b.display", number ?? "…"),
          h("button", { onclick: () => withdraw(asking) }, "Never mind"),
        ]
      : [
          h("h2", `Do you play ${namesOf(seat)}?`),
          h("p", `The ${gm} can let this phone in, with your notes and whispers.`),
          h("button.primary.big", { onclick: () => ask(asking) }, `Yes, ask the ${gm}`),
          h("button", { onclick: () => choose(null) }, "No, go back"),
        ],
  );
}

function seatButton(seat, joining) {
  const mine = seat.id === oldSeat?.id;
  const names = namesOf(seat);
  const player = seat.characters.length > 0 && !seat.characters.some((each) => each.name === seat.name) && seat.name;
  const about = [player, ...seat.characters.map((each) => each.subtitle)].filter(Boolean).join(" · ");
  const taken = seat.occupied && !mine;
  return h(
    "button.seat",
    {
      key: seat.id,
      class: { mine, taken },
      disabled: !mine && !joining,
      "data-sending": sitting?.seat === seat.id || null,
      onclick: () => (mine ? enter(oldKey) : taken ? choose({ seat }) : take({ seat: seat.id }, names)),
    },
    medal(seat.characters[0] ?? { name: seat.name }),
    h("span.grow", h("strong.display", names), h("small", seat.characters.length ? about : "No hero yet")),
    mine ? h("span.tag.good", "Yours") : taken ? h("span.tag", "Taken") : icon("next"),
  );
}

function newSeat(alone) {
  const onsubmit = (event) => {
    event.preventDefault();
    const name = event.currentTarget.elements.player.value.trim();
    take(name ? { name } : {}, "a new character");
  };
  return h(
    "form.card.stack",
    { onsubmit },
    h("h2", alone ? "Pull up a chair" : "Or bring someone new"),
    h("label.field", h("span", "Your name"), h("input", { name: "player", maxlength: 40, autocomplete: "given-name" })),
    h(
      "button",
      { class: { primary: alone, big: alone }, "data-sending": (sitting && !sitting.seat) || null },
      icon("plus"),
      "Join and make a character",
    ),
  );
}

function draw() {
  const { name, game, joining, seats } = room;
  wearLook(game);
  document.title = `Join ${name}`;
  const rank = (seat) => (seat.id === oldSeat?.id ? 0 : 1);
  const choices = () => [
    !joining && h("p.notice.warning", icon("lock"), `Joining is closed. Ask the ${game.gm_title} to open it.`),
    !joining && oldSeat && h("button.primary.big", { onclick: () => enter(oldKey) }, `Carry on as ${oldSeat.name}`),
    seats.length > 0 && h("h2", "Who are you tonight?"),
    [...seats].sort((a, b) => rank(a) - rank(b)).map((seat) => seatButton(seat, joining)),
    seats.some((seat) => seat.occupied && rank(seat)) &&
      h("small", "Is your own character taken? Tap it to get it back."),
    joining && newSeat(seats.every((seat) => seat.occupied && rank(seat))),
  ];
  patch(
    page,
    door(
      { emblem: game.icon, above: name === game.title ? undefined : game.title, title: name },
      chosen ? question(chosen) : choices(),
    ),
  );
}

async function refresh() {
  if (chosen?.token && room) return knock(chosen);
  try {
    room = await api.get("/join");
    draw();
  } catch (error) {
    const { status, message } = asRefusal(error);
    const advice = status === 401 ? "Scan the QR code on the GM's screen again, or ask for a new link." : message;
    const back = oldSeat && h("button.primary.big", { onclick: () => enter(oldKey) }, `Carry on as ${oldSeat.name}`);
    patch(page, door({ emblem: "lock", title: "The door is shut" }, h("p", advice), back));
  }
}

addEventListener("hashchange", () => location.reload());
const asked = stored(ASKING);
if (asked && Date.now() - asked.at < ASKING_LASTS) chosen = asked;
await refresh();
setInterval(() => (document.hidden && !chosen?.token) || sitting || refresh(), REFRESH);
