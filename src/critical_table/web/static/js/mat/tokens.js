// The tokens: who each is, how they are doing and whose turn it is.

import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { healthBar } from "../table/meters.js";
import { tenths } from "./geometry.js";
import { at } from "./marks.js";

/** A name's box in ems, near enough to tell whether two would collide. */
const LETTER = 0.6;
const WIDEST_NAME = 10;
const NAME_HEIGHT = 1.25;
const MOST_CONDITIONS = 4;
/** Pixels across the handle of a door or stairs. */
const HANDLE = 24;
/** Pixels to a square at which a map has room for foes' names. */
const ROOMY = 40;

/** @param {Mat} mat @param {Placed[]} layout */
export function tokenViews(mat, layout) {
  const size = Math.max(11, Math.min(mat.watching ? 40 : 14, mat.disc * 0.34));
  const sides = namePlaces(mat, layout, size);
  return layout.map((token) => {
    const card = mat.look(token);
    const [stem, number] = nameParts(card);
    const chosen = token.id === mat.chosen || mat.group.has(token.id);
    const { due, down } = card;
    const [unseen, big] = [card.hidden || token.unseen, (token.size ?? 1) > 1];
    const lifted = mat.plan?.id === token.id || mat.plan?.others.includes(token.id) || mat.moves.sent.has(token.id);
    const props = {
      key: token.id,
      "data-token": token.id,
      "data-figure": token.id,
      "aria-label": description(card, token),
      class: {
        foe: !card.hero,
        own: card.mine && !mat.table.gm,
        movable: token.movable,
        lifted,
        chosen,
        due,
        down,
        unseen,
        big,
      },
      style: { ...at(token), "font-size": `${size}px`, "--disc": token.size ? `${mat.widthOf(token)}px` : null },
    };
    return h(
      mat.watching ? "span.mat-token" : "button.mat-token",
      { ...props, ...(mat.watching ? { role: "img" } : controls(mat, token, chosen)) },
      h(
        "span.mat-disc",
        medal(card),
        down && icon("close"),
        card.meters && !down && healthBar({ ...card.meters[0], pips: false, mark: 0 }),
        h("span.mat-conditions", conditions(card).slice(0, MOST_CONDITIONS).map(pip)),
        number && h("span.mat-number", { "data-words": number }),
      ),
      h("span.mat-name", { class: sides.get(token.id) ?? "crowded", "data-words": stem }),
    );
  });
}

/** Its tags that are good or bad for it. @param {Shapes.Card} card */
function conditions({ tags = [], down }) {
  return down ? [] : tags.filter(({ tone }) => tone && tone !== "detail");
}

/** @param {Shapes.Tag} tag */
function pip({ label, tone }) {
  // A number is kept whole: cut short, it would be another number.
  const words = label.match(/^[+−-]?\d+/)?.[0] ?? [...label].slice(0, 2).join("");
  return h("i", { key: label, class: tone, title: label, "data-words": words });
}

/** The number that tells like foes apart goes on the disc, where it is never crowded out. @param {Shapes.Card} card */
function nameParts({ name }) {
  return name.match(/^(.*) (\d+)$/s)?.slice(1) ?? [name];
}

/**
 * Pointers are handled by the view, so a click here is a key's or a screen reader's.
 * @param {Mat} mat
 * @param {Placed} token
 */
function controls(mat, token, chosen) {
  const { id } = token;
  const press = ({ shiftKey: shift }) => mat.tool.tap(mat, { spot: token.at, token, shift });
  return {
    "aria-pressed": chosen,
    onclick: (event) => event.detail === 0 && (mat.plan?.id === id ? mat.moves.make() : press(event)),
    onfocus: (event) =>
      event.currentTarget.matches(":focus-visible") &&
      (mat.camera.reveal(mat.token(id) ?? mat.camera.centre), queueMicrotask(mat.draw)),
  };
}

/** @param {Shapes.Card} card @param {Placed} token */
function description(card, { at: { x, y }, unseen }) {
  const [meter] = card.meters ?? [];
  return [
    card.name,
    !card.hero && "foe",
    card.hidden ? "hidden" : unseen && "out of the party's sight",
    card.down ? "down" : meter ? `${meter.label} ${meter.value} of ${meter.most}` : card.tags?.[0]?.label,
    ...conditions(card).flatMap((tag) => (meter || tag !== card.tags?.[0] ? tag.label : [])),
    card.due && "to act",
    `${tenths(x)} across and ${tenths(y)} down`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Names would cover a map, and the party knows its own faces. @param {Mat} mat @param {Shapes.Token} token */
function isNamed(mat, token) {
  const { due, hero, down } = mat.card(token);
  return !mat.place || token.id === mat.chosen || due || (!hero && !down && mat.camera.scale >= ROOMY);
}

/**
 * Puts each name on a side of its token where it covers nothing, those that matter most first.
 * @param {Mat} mat
 * @param {Placed[]} layout
 */
function namePlaces(mat, layout, size) {
  const { camera } = mat;
  /** @param {Shapes.Token} token */
  const rank = (token) => {
    const { due, hero, down } = mat.card(token);
    return [token.id === mat.chosen, due, hero, !down, true].findIndex(Boolean);
  };
  // A disc takes some room above it too, for its number and the mark of its turn.
  const taken = layout
    .map((token) => ({ ...camera.pointOf(token), disc: mat.widthOf(token) }))
    .map(({ x, y, disc }) => ({ x, y: y - size / 3, width: disc, height: disc + size / 1.5 }));
  for (const handle of mat.things.filter(({ look }) => look?.near))
    taken.push({ ...camera.pointOf(handle), width: HANDLE, height: HANDLE });
  const isFree = (box) =>
    Math.min(box.x, camera.width - box.x) >= box.width / 2 &&
    Math.min(box.y, camera.height - box.y) >= box.height / 2 &&
    taken.every(
      (other) =>
        Math.abs(box.x - other.x) * 2 >= box.width + other.width ||
        Math.abs(box.y - other.y) * 2 >= box.height + other.height,
    );
  const sides = new Map();
  for (const token of [...layout].sort((one, other) => rank(one) - rank(other))) {
    if (!isNamed(mat, token)) continue;
    const [{ x, y }, disc] = [camera.pointOf(token), mat.widthOf(token)];
    const [width, height] = [
      Math.min(WIDEST_NAME, nameParts(mat.look(token))[0].length * LETTER + 0.8) * size,
      NAME_HEIGHT * size,
    ];
    const [across, down] = [(disc + width) / 2 + 4, (disc + height) / 2 + 3];
    const beside = { left: { x: x - across, y }, right: { x: x + across, y } };
    const outer = mat.card(token).hero ? "left" : "right";
    const places = { below: { x, y: y + down }, [outer]: beside[outer], ...beside };
    const side = Object.keys(places).find((each) => isFree({ ...places[each], width, height }));
    if (!side) continue;
    sides.set(token.id, side);
    taken.push({ ...places[side], width, height });
  }
  return sides;
}
