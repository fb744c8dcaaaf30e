// The mat as one device has it: what is shown, the tool in hand, and what is chosen, planned and measured.

import { areaOf } from "./area.js";
import { Camera } from "./camera.js";
import { aimCamera } from "./framing.js";
import { apart, clamp, spread, useUnit } from "./geometry.js";
import { Key } from "./key.js";
import { Moves } from "./moves.js";
import { Surface } from "./surface.js";
import { thingsOn } from "./things.js";
import { TOOLS } from "./tools/all.js";

const [SMALLEST_DISC, SMALLEST_ON_A_MAP] = [28, 22];

/** @typedef {import("./area.js").Area} Area */
/** @typedef {import("./things.js").Thing} Thing */

export class Mat {
  camera = new Camera();
  moves = new Moves(this);
  key = new Key(this);
  /** @type {Tool} */
  tool = TOOLS[0];
  /** The id of the chosen token. */
  chosen = "";
  /** The ids of tokens that move together. @type {Set<string>} */
  group = new Set();
  /** The key of the chosen door, stairs, room or waiting foe. */
  picked = "";
  /** @type {Thing[]} */
  things = [];
  /** A move that has not been sent, or was `refused`. @type {{ id: string, to: Spot, others: string[], refused?: string } | null} */
  plan = null;
  /** The measurement that is shown. @type {{ from: Spot, to: Spot } | null} */
  ruler = null;
  /** The drag in progress, of a pointer or the keys. @type {Drag | null} */
  drag = null;
  /** Where the keyboard would use the tool. @type {Spot | null} */
  cursor = null;
  /** What the party has explored, and what it sees now. Null is everything. @type {Area | null} */
  known = null;
  /** @type {Area | null} */
  sight = null;
  /** Whether a pointer is dragging something. */
  held = false;
  /** Whether anyone has used the mat on this device. */
  begun = false;
  freely = false;
  full = false;
  /** @type {(() => void) | null} */
  leaveFull = null;
  /** Of several who may act, the one last chosen. */
  #inHand = "";
  #scene = "";

  /** @param {Table} table @param {Shapes.Mat} ground @param {() => void} draw */
  constructor(table, ground, draw) {
    this.table = table;
    this.ground = ground;
    this.draw = draw;
    this.surface = new Surface(this);
  }

  get watching() {
    return Boolean(this.table.screen.seat.tv);
  }

  /** Whether this is the GM, and not looking through the players' eyes. */
  get knowsAll() {
    return this.table.gm && !this.key.players;
  }

  get measuring() {
    return this.tool.id === "ruler";
  }

  /** The id of the map, or nothing for the bare mat. */
  get place() {
    return this.ground.map?.id ?? "";
  }

  /** A token's width in pixels: an inch, unless that would be too small to make out. */
  get disc() {
    const { scale, width, fixed } = this.camera;
    const least = this.place ? Math.max(SMALLEST_ON_A_MAP, this.watching ? width / 48 : 0) : SMALLEST_DISC;
    return fixed || Math.max(scale, least, this.watching && !this.place ? width / 20 : 0);
  }

  /** Takes in the table's latest screen. */
  take() {
    const [{ mat }, before] = [this.table.screen, this.ground];
    if (!mat) return;
    const ground = (this.ground = this.key.take(mat));
    if (before.map?.id !== ground.map?.id) this.#leave();
    this.#dropStalePlan();
    useUnit(ground.unit);
    const resized = before.width !== ground.width || before.height !== ground.height;
    this.known = areaOf(mat.map?.explored, mat, resized ? null : this.known);
    this.sight = areaOf(mat.map?.sight, mat, resized ? null : this.sight);
    this.things = thingsOn(this);
    if (!this.token(this.chosen)) this.chosen = "";
    for (const id of this.group) if (!this.token(id)?.movable) this.group.delete(id);
    if (!this.token(this.plan?.id)?.movable) this.plan = null;
    if (!this.tool.offered(this)) this.tool = TOOLS[0];
    this.moves.take();
    const strayed = ground.tokens.find((token) => {
      const old = !this.table.gm && token.movable && before.tokens.find(({ id }) => id === token.id);
      return old && apart(old, token) > 0;
    });
    this.turn(() => {
      aimCamera(this);
      if (strayed && !this.held && !this.camera.sees(strayed)) this.camera.reveal(strayed, Infinity, 120);
    });
  }

  /** A move that is left planned lapses with its scene, and a refused one also when this device does anything else. */
  #dropStalePlan() {
    const { story, fight, backdrop } = this.table.screen;
    const scene = JSON.stringify([story.scene?.adventure, story.scene?.number, backdrop, fight.on]);
    const movedOn = this.table.busy && this.moves.route?.error;
    if (!this.held && (scene !== this.#scene || movedOn)) this.plan = null;
    this.#scene = scene;
  }

  #leave() {
    [this.known, this.sight, this.plan, this.ruler, this.cursor, this.drag] = [null, null, null, null, null, null];
    [this.chosen, this.picked] = ["", ""];
    this.group.clear();
  }

  /** Lets the camera glide to where `change` puts it. */
  turn(change) {
    this.camera.glide(change, () => this.surface.shift());
  }

  token(id) {
    return this.ground.tokens.find((token) => token.id === id);
  }

  /** @param {Shapes.Token} token */
  card(token) {
    return this.table.figure(token.id);
  }

  /** How it is drawn: through the players' eyes, a disguised foe is what it poses as. @param {Shapes.Token} token */
  look(token) {
    return this.key.players?.cards.find(({ id }) => id === token.id) ?? this.card(token);
  }

  /** The heroes and their friends. */
  get party() {
    return this.ground.tokens.filter((token) => {
      const { hero, friendly, down } = this.card(token);
      return hero || (friendly && !down);
    });
  }

  get thing() {
    return this.things.find((thing) => thing.key === this.picked);
  }

  /** A token's own width in pixels. @param {Shapes.Token} token */
  widthOf({ size = 1 }) {
    return Math.max(size * this.camera.scale, this.disc * Math.min(1, Math.max(size, 0.7)));
  }

  /**
   * Where each token is drawn, and `at`, where it stands. Those that would cover each other are eased apart.
   * @returns {Placed[]}
   */
  layout() {
    const placed = this.ground.tokens.map((token) => ({ ...token, at: { x: token.x, y: token.y } }));
    return spread(placed, this.disc / this.camera.scale);
  }

  /** The token whose turn it is, or else a player's own, if this seat plays it. */
  /** @returns {Shapes.Token | undefined} */
  get actor() {
    const playable = this.ground.tokens.filter((token) => token.movable || this.watching);
    const mine = playable.filter((token) => this.card(token).mine);
    const due = playable.filter((token) => this.card(token).due);
    /** @param {Shapes.Token} token */
    const inHand = (token) => token.id === this.table.ui.playing;
    return due.find((token) => token.id === this.#inHand) ?? due.find(inHand) ?? due[0] ?? mine.find(inHand) ?? mine[0];
  }

  /** @param {Spot} spot */
  within({ x, y }, margin = 0) {
    return { x: clamp(x, margin, this.ground.width - margin), y: clamp(y, margin, this.ground.height - margin) };
  }

  /** @param {Tool} tool */
  use(tool) {
    this.drag?.cancel?.();
    [this.tool, this.drag, this.plan, this.ruler, this.cursor, this.picked] = [tool, null, null, null, null, ""];
    this.group.clear();
    tool.start?.(this);
    if (!this.measuring) this.chosen = "";
    this.draw();
  }

  choose(id) {
    [this.chosen, this.picked] = [id, ""];
    if (this.token(id)?.movable && this.table.figure(id).due) this.#inHand = id;
    if (this.plan?.id !== id) this.plan = null;
    if (!this.group.has(id)) this.group.clear();
    if (!this.measuring) this.ruler = null;
    this.draw();
  }

  /** @param {Thing} thing */
  pick({ key }) {
    [this.chosen, this.picked, this.plan] = ["", key, null];
    this.draw();
  }

  measure(from, to) {
    const ruler = (this.ruler = { from: this.within(from), to: this.within(to) });
    this.plan = null;
    this.draw();
    return ruler;
  }

  /** Puts down whatever is in hand, the latest first. False if there was nothing. */
  cancel() {
    if (this.drag) this.drag.cancel?.(), (this.drag = null);
    else if (this.plan) this.plan = null;
    else if (this.picked) this.picked = "";
    else if (this.tool !== TOOLS[0] || this.ruler) [this.tool, this.ruler, this.cursor] = [TOOLS[0], null, null];
    else if (this.chosen || this.group.size) (this.chosen = ""), this.group.clear();
    else return false;
    this.draw();
    return true;
  }
}
