// What a device looks at until someone pans it, and how the TV takes the GM's steering.

import { lastSignals, sendSignal } from "../table/connection.js";
import { onStage } from "../table/story.js";

/** Pixels of the view that the toolbar and, on a narrow one, a hint or a fight's dice cover. */
const [TOOLBAR, HINT, DICE] = [52, 44, 58];
/** The shares of a TV that its top line, the dice or the party's vote, and the cast cover. */
const [TOP_LINE, TRAY, CAST] = [0.19, 0.3, 0.17];
const NARROW = 640;
/** Pixels to a square below which the GM is shown the party rather than the whole map. */
const OVERVIEW = 22;
/** Squares that a hero wants to see ahead. */
const AHEAD = 2.5;

/** The GM's steering, if it is for this map. @param {Mat} mat */
export function steering(mat) {
  const { steer } = lastSignals;
  return steer?.width && steer.map === mat.place ? steer : null;
}

/** @param {Mat} mat */
export function aimCamera(mat) {
  const { camera, watching } = mat;
  const diagonal = watching && lastSignals.steer?.diagonal;
  const [steer, fixed] = [watching && steering(mat), diagonal ? Math.hypot(screen.width, screen.height) / diagonal : 0];
  const hint = camera.width > NARROW ? 0 : mat.table.screen.fight.on ? DICE : mat.place ? HINT : 0;
  const covered = watching ? coveredOnTv(mat, fixed) : { top: TOOLBAR, right: 0, bottom: hint, left: 0 };
  const freed =
    watching && !steer && (!camera.following || fixed !== camera.fixed || covered.left !== camera.covered.left);
  camera.covered = covered;
  camera.fixed = fixed;
  camera.follow(framed(mat), mat.held || Boolean(mat.plan));
  if (freed) camera.frame();
  if (!steer) return;
  camera.following = false;
  camera.look(steer, Math.min(camera.width / steer.width, camera.height / steer.height));
}

/** At a `fixed` scale miniatures stand on the map, so it does not make way for the scene's words. @param {Mat} mat */
function coveredOnTv({ table, camera: { width, height } }, fixed) {
  const { fight, narration } = table.screen;
  const words = !fixed && onStage(table);
  return {
    top: fight.on || words ? height * TOP_LINE : 0,
    right: fight.on || narration ? width * TRAY : 0,
    bottom: height * CAST,
    left: words && words.key !== table.ui.passed ? width * words.share : 0,
  };
}

/** The TV tells the GM what it shows. @param {Mat} mat */
export function report({ camera: { centre, width, height, scale }, place }) {
  sendSignal({ kind: "shown", map: place, ...centre, width: width / scale, height: height / scale });
}

/** Of all that would be good to see, the most that fits at a readable size. @param {Mat} mat */
function framed(mat) {
  const { camera, ground, watching } = mat;
  const { width, height, tokens } = ground;
  if (!ground.map) return { id: mat.place, width, height, tokens };
  const least = camera.fixed || (watching ? camera.width / 48 : mat.knowsAll ? OVERVIEW : 26);
  const readable = watching ? camera.width / 20 : mat.knowsAll ? 34 : 52;
  const around = (spots) =>
    spots.flatMap(({ x, y }) => [-AHEAD, AHEAD].map((by) => mat.within({ x: x + by, y: y + by }, 0.5)));
  const corners = (box) =>
    box ? [mat.within({ x: box.left, y: box.top }, 0.5), mat.within({ x: box.right, y: box.bottom }, 0.5)] : [];
  const party = tokens.filter((token) => mat.card(token).hero);
  const seen = tokens.filter((token) => !token.unseen && (mat.card(token).hero || !mat.card(token).down));
  const whole = mat.knowsAll || !mat.known;
  if (whole && camera.widest >= least && !camera.fixed && !camera.covered.left)
    return { id: mat.place, width, height, tokens: [] };
  const lead = mat.actor ?? party[0];
  const choices = [
    !whole && !mat.table.screen.fight.on && [...around(party), ...seen, ...corners(mat.known?.bounds)],
    !whole && [...around(party), ...seen, ...corners(mat.sight?.bounds)],
    [...around(party), ...seen],
    around(party),
    party,
  ];
  const needed = camera.covered.left ? Math.max(least, camera.widest) : least;
  const fitting = choices.find((spots) => spots && spots.length > 0 && camera.fit(spots) >= needed);
  return { id: mat.place, width, height, readable, tokens: fitting || around(lead ? [lead] : []) };
}
