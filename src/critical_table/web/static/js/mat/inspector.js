// The strip over the mat: the planned move, the measurement, what is chosen, or the tool in hand.

import { h } from "../dom.js";
import { medal } from "../door.js";
import { icon } from "../icons.js";
import { oddsOf } from "../table/aim.js";
import { openFigure } from "../table/cards.js";
import { openForm } from "../table/form.js";
import { meterParts, tagView } from "../table/meters.js";
import { oddsBar } from "../table/odds.js";
import { offerButton } from "../table/offers.js";
import { apart, inches } from "./geometry.js";
import { ringKind } from "./marks.js";
import { choices, heading, leaving } from "./parts.js";

const MOST_AIMED = 4;
const MOST_NEIGHBOURS = 4;
const SIZES = [0.5, 1, 2, 3, 4];

/** A drag has the whole mat to itself. @param {Mat} mat */
export function inspector(mat) {
  const [name, body] = contents(mat);
  const look = { [name]: true, away: mat.held, ...(name !== "planned" && name !== "measured" && clearOf(mat)) };
  return body && h(".mat-strip", { key: name, class: look, role: "group", "aria-label": "In hand" }, body);
}

/** It keeps to the half of the view that its subject is not in. @param {Mat} mat */
function clearOf(mat) {
  const [{ camera }, subject] = [mat, mat.thing ?? mat.token(mat.chosen)];
  const point = subject && camera.pointOf(subject);
  return point && { right: point.x < camera.width / 2, high: point.y > (camera.height + camera.covered.top) / 2 };
}

/** @param {Mat} mat @returns {[string, unknown]} */
function contents(mat) {
  const { ruler, thing, tool, group } = mat;
  const [token, route] = [mat.token(mat.chosen), !mat.held && mat.moves.route];
  if (route) return ["planned", planned(mat, route)];
  if (ruler) return ["measured", measured(mat, ruler)];
  if (thing) return ["picked", thing.strip()];
  if (group.size)
    return ["grouped", [heading(mat, `${group.size} selected`), h("p.mat-hint", "Drag one, and the others come too.")]];
  if (token) return ["inspected", chosen(mat, token)];
  if (tool.hint || tool.options)
    return [`for-${tool.id}`, [heading(mat, tool.label), tool.options?.(mat), tool.hint && h("p.mat-hint", tool.hint)]];
  return ["idle", idle(mat)];
}

/** @param {Mat} mat @param {import("./moves.js").Route} route */
function planned(mat, { token, walked, tooFar, error }) {
  const name = h("strong", mat.card(token).name, mat.plan?.others.length ? ` and ${mat.plan.others.length} more` : "");
  const words = error
    ? `: ${error}`
    : [mat.plan?.others.length ? " move " : " moves ", inches(walked), tooFar && h("span.soft", ", and no further")];
  return h(
    ".cluster",
    h("p.mat-words", { role: "status", class: { long: error } }, name, words),
    leaving(mat, "Cancel", () => mat.cancel()),
    !error && leaving(mat, "Move here", () => mat.moves.make(), { class: "primary" }),
    error && mat.table.gm && leaving(mat, "Move there anyway", () => mat.moves.make(true), { class: "primary" }),
  );
}

/** @param {Mat} mat */
function measured(mat, { from, to }) {
  const length = apart(from, to);
  const words = length ? h("strong", inches(length)) : h("span.soft", "Drag, tap or use the arrow keys to measure.");
  return h(
    ".cluster",
    h("p.mat-words", words),
    leaving(mat, "Done", () => mat.cancel()),
  );
}

/** How to begin, until this device has begun. @param {Mat} mat */
function idle(mat) {
  const { tokens, map } = mat.ground;
  const { board, fight } = mat.table.screen;
  const doing = tokens.some((token) => token.movable) ? "Drag a token to move it, or tap it" : "Tap a token";
  const hint = !tokens.length
    ? "Heroes and foes appear here as they join."
    : map && !mat.table.gm
      ? "Drag your token, or tap where to go. Tap a door beside you to open it."
      : map
        ? "Drag a token to move it. Tap a door to open it, or a room for its notes."
        : `${doing} for its distances. A square is ${inches(1)}.`;
  const offers = mat.actor && turnOffers(mat, mat.actor);
  const parts = [mat.full && fight.on && h("p.headline", board.headline), !mat.begun && h("p.mat-hint", hint), offers];
  return parts.some(Boolean) && parts;
}

/** @param {Mat} mat @param {Shapes.Token} token */
function chosen(mat, token) {
  const { table, actor } = mat;
  const card = mat.card(token);
  const [[meter], other] = [card.meters ?? [], actor !== token && actor];
  const conceal = () => table.act("conceal", { who: card.id, hidden: !card.hidden, alias: card.alias });
  const legend = Object.entries(token.reach).map(([name, radius]) =>
    h("span.mat-key", { class: ringKind(mat, token, name) }, `${name} `, h("b", inches(radius))),
  );
  return [
    h(
      ".mat-who",
      h(
        "button.bare",
        { title: "Open the card", onclick: () => openFigure(table, card.id) },
        medal(card),
        h(
          "span.grow",
          h("strong.display", card.name),
          meter ? h("span.meter", meterParts(meter, true)) : h("span.tags", card.tags?.map(tagView)),
        ),
        icon("next"),
      ),
      table.gm &&
        !card.hero &&
        h("button", { onclick: conceal }, icon(card.hidden ? "eye" : "ghost"), card.hidden ? "Reveal" : "Hide"),
      leaving(mat, icon("close"), () => mat.choose(""), {
        class: "quiet round",
        "aria-label": `Let go of ${card.name}`,
      }),
    ),
    meter && card.tags && h("p.tags", card.tags.map(tagView)),
    token.unseen && !card.hidden && h("p.mat-hint", "Out of the party's sight."),
    (other || legend.length > 0) &&
      h(
        "p.mat-legend",
        other && h("span", h("b", inches(apart(other, token))), ` from ${mat.card(other).name}`),
        legend,
      ),
    other ? aimedOffers(mat, other, token) : neighbours(mat, token),
    actor === token && turnOffers(mat, token),
    table.gm &&
      h(
        "details.fold.mat-size",
        { key: card.id },
        h("summary", `Size: ${inches(token.size ?? 1)}`),
        choices(
          "Size",
          SIZES.map((size) => [size, inches(size)]),
          token.size ?? 1,
          (size) => table.act("token_size", { who: card.id, size }),
        ),
      ),
  ];
}

/** The nearest of the other side. @param {Mat} mat @param {Shapes.Token} token */
function neighbours(mat, token) {
  const { hero } = mat.card(token);
  const others = mat.ground.tokens.filter((other) => mat.card(other).hero !== hero && !mat.card(other).down);
  const near = others.sort((one, other) => apart(token, one) - apart(token, other)).slice(0, MOST_NEIGHBOURS);
  const words = near.map((other) => h("span", `${mat.card(other).name} `, h("b", inches(apart(token, other)))));
  return near.length > 0 && h("p.mat-legend", words);
}

/**
 * On the full screen the table's own buttons are covered, so the next moves are repeated here.
 * @param {Mat} mat
 * @param {Shapes.Token} token
 */
function turnOffers(mat, token) {
  /** @param {Mat} mat */
  const offers = (mat.full && mat.card(token).offers?.filter((offer) => offer.primary)) || [];
  return (
    offers.length > 0 &&
    h(
      ".offers",
      offers.map((offer) => offerButton(mat.table, offer, { big: false, done: afterwards(mat) })),
    )
  );
}

/** The dice are seen on the table itself. @param {Mat} mat @returns {Done} */
function afterwards(mat) {
  return (offer) => offer.rolls && mat.leaveFull?.();
}

/**
 * The actor's moves that name the token, or whose forms can, with their odds against it.
 * @param {Mat} mat
 * @param {Shapes.Token} actor
 * @param {Shapes.Token} token
 */
function aimedOffers(mat, actor, { id }) {
  const [{ table }, done] = [mat, afterwards(mat)];
  /** What its form must be given, if anything will do. @param {Shapes.Offer} offer */
  const entry = ({ args, fields }) => {
    const field = fields?.find((each) => !each.when && each.options?.some((option) => option.value === id));
    return Object.values(args).includes(id) ? {} : field && { [field.key]: field.type === "tick" ? [id] : id };
  };
  /** @param {Shapes.Offer} offer */
  const button = (offer) => {
    const entered = entry(offer);
    if (!offer.rolls && !offer.fields?.length) return offerButton(table, offer, { big: false, done });
    return h(
      "button.offer",
      {
        key: offer.key + offer.label,
        class: { main: offer === able[0] },
        onclick: () => openForm(table, offer, { entered, done }),
      },
      icon(offer.icon),
      h("span.offer-label", offer.label),
      offer.rolls && oddsBar(oddsOf(table, offer, entered)),
    );
  };
  const able = (mat.card(actor).offers ?? [])
    .filter(entry)
    .sort((one, other) => Number(other.rolls ?? 0) - Number(one.rolls ?? 0))
    .slice(0, MOST_AIMED);
  return able.length > 0 && h(".mat-attacks", able.map(button));
}
