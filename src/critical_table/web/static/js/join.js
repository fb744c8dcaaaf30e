// The page behind the QR code: take a seat with one tap, or pull up a new one.

import { Api, takeKey } from "./api.js";
import { attempt } from "./dialog.js";
import { h, patch } from "./dom.js";
import { BASE, door, medal } from "./door.js";
import { icon } from "./icons.js";
import { stored } from "./stored.js";
import { wearLook } from "./theme.js";

const REFRESH = 3000;
const page = document.getElementById("page");
const api = new Api(`${BASE}api`, takeKey(`${BASE} join`));
const oldKey = stored(`key ${BASE} player`);
const oldSeat = oldKey && (await new Api(api.base, oldKey).get("/screen").catch(() => null))?.seat;
let sitting = false;

function enter(key) {
  location.replace(`${BASE}#key=${key}`);
}

async function sit(seat) {
  if (sitting) return;
  sitting = true;
  const reply = await attempt(() => api.post("/join", seat));
  if (reply) return enter(reply.key);
  sitting = false;
  refresh();
}

function seatButton(seat, joining) {
  const mine = seat.id === oldSeat?.id;
  const names = seat.characters.map((each) => each.name).join(" and ") || seat.name;
  const player = seat.characters.length > 0 && !seat.characters.some((each) => each.name === seat.name) && seat.name;
  const about = [player, ...seat.characters.map((each) => each.subtitle)].filter(Boolean).join(" · ");
  const taken = seat.occupied && !mine;
  return h(
    "button.seat",
    {
      key: seat.id,
      class: { mine },
      disabled: !mine && (taken || !joining),
      onclick: () => (mine ? enter(oldKey) : sit({ seat: seat.id })),
    },
    medal(seat.characters[0] ?? { name: seat.name }),
    h("span.grow", h("strong.display", names), h("small", about)),
    mine ? h("span.tag.good", "Yours") : taken ? h("span.tag", "Taken") : icon("next"),
  );
}

function newSeat(alone) {
  const onsubmit = (event) => {
    event.preventDefault();
    const name = event.currentTarget.elements.player.value.trim();
    sit(name ? { name } : {});
  };
  return h(
    "form.card.stack",
    { onsubmit },
    h("h2", alone ? "Pull up a chair" : "Or bring someone new"),
    h("label.field", h("span", "Your name"), h("input", { name: "player", maxlength: 40, autocomplete: "given-name" })),
    h("button", { class: { primary: alone, big: alone } }, icon("plus"), "Join and make a character"),
  );
}

function draw({ name, game, joining, seats }) {
  wearLook(game);
  document.title = `Join ${name}`;
  const rank = (seat) => (seat.id === oldSeat?.id ? 0 : 1);
  patch(
    page,
    door(
      { emblem: game.icon, above: name === game.title ? undefined : game.title, title: name },
      !joining && h("p.notice.warning", icon("lock"), "Joining is closed. Ask the GM to open it."),
      seats.length > 0 && h("h2", "Who are you tonight?"),
      [...seats].sort((a, b) => rank(a) - rank(b)).map((seat) => seatButton(seat, joining)),
      seats.some((seat) => seat.occupied && rank(seat)) &&
        h("small", "Is your own character taken? The GM can free its seat for this phone."),
      joining && newSeat(seats.every((seat) => seat.occupied && rank(seat))),
    ),
  );
}

async function refresh() {
  try {
    draw(await api.get("/join"));
  } catch (error) {
    if (error.status === undefined) throw error;
    const advice = error.status === 401 ? "Scan the QR code on the GM's screen again." : error.message;
    const back = oldSeat && h("button.primary.big", { onclick: () => enter(oldKey) }, `Carry on as ${oldSeat.name}`);
    patch(page, door({ emblem: "lock", title: "The door is shut" }, h("p", advice), back));
  }
}

addEventListener("hashchange", () => location.reload());
await refresh();
setInterval(() => document.hidden || sitting || refresh(), REFRESH);
