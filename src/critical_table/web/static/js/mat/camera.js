// Which part of the mat this device shows. Spots are in inches; points are pixels from the view's top left corner.

import { calm, clamp } from "./geometry.js";

const BORDER = 14;
const CLOSEST = 160;
/** Pixels to an inch at which tokens are easy to tell apart. */
const READABLE = 24;
/** Pixels kept between a token's centre and the edge of the view, for its disc and its name. */
const ROOM = 34;
const ROOM_TO_MOVE = 2;
const GLIDE = 550;

/**
 * `tokens` are what it keeps in sight, at no more than `readable` pixels to an inch. Another `id` is another place.
 * @typedef {{ width: number, height: number, tokens: Spot[], readable?: number, id?: string }} Framed
 */

export class Camera {
  width = 0;
  height = 0;
  /** Pixels to an inch. */
  scale = 1;
  centre = { x: 0, y: 0 };
  /** Until someone zooms or pans, it keeps every token in sight. */
  following = true;
  /** Pixels at the edges of the view that something else may cover. */
  covered = { top: 0, right: 0, bottom: 0, left: 0 };
  /** The one scale that it may have, if any. */
  fixed = 0;
  /** @type {Framed} */
  #ground = { width: 1, height: 1, tokens: [] };
  #stale = true;
  /** @type {{ centre: Spot, scale: number, frame: number } | null} */
  #heading = null;

  get widest() {
    const { width, height } = this.#ground;
    return this.fixed || Math.min(Math.max(1, this.width - 2 * BORDER) / width, this.#clearHeight(BORDER) / height);
  }

  get showsAll() {
    return this.scale <= this.widest * 1.001;
  }

  get closest() {
    return this.fixed || Math.max(CLOSEST, this.width / 8, this.widest);
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    this.#stale = true;
  }

  /** Takes the latest mat. It holds still while it can, and always while `held`. @param {Framed} ground */
  follow(ground, held) {
    if (["id", "width", "height"].some((part) => ground[part] !== this.#ground[part])) {
      this.#halt();
      this.following = this.#stale = true;
    }
    this.#ground = ground;
    const lost = () => ground.tokens.some((token) => !this.sees(token));
    if (this.following && !held && (this.#stale || lost())) this.frame();
    else this.look(this.centre, this.scale);
    this.#stale &&= held;
  }

  /** The scale at which all these spots are in sight. @param {Spot[]} spots */
  fit(spots) {
    const [across, down] = [span(spots, "x"), span(spots, "y")].map(([low, high]) => high - low + ROOM_TO_MOVE);
    const { left, right } = this.covered;
    return Math.min((this.width - left - right - 2 * ROOM) / across, this.#clearHeight(ROOM) / down);
  }

  /** The whole mat if that is readable, and otherwise the part where the tokens are. */
  frame() {
    const { tokens, readable = READABLE, width, height } = this.#ground;
    const { top, bottom } = this.covered;
    const { left, right } = tokens.length ? this.covered : { left: 0, right: 0 };
    const scale = clamp(tokens.length ? Math.min(this.fit(tokens), readable) : 0, this.widest, this.closest);
    /** No more of what lies beyond the edge than must be. @param {"x" | "y"} axis */
    const middle = (axis, side, pixels) => {
      const [low, high] = tokens.length ? span(tokens, axis) : [0, side];
      const half = Math.min(side / 2, pixels / 2 / scale);
      return clamp((low + high) / 2, half, side - half);
    };
    const x = middle("x", width, this.width - left - right - 2 * BORDER);
    const y = middle("y", height, this.#clearHeight(BORDER));
    this.following = true;
    this.look({ x: x + (right - left) / 2 / scale, y: y + (bottom - top) / 2 / scale }, scale);
  }

  /** @param {Spot} spot */
  pointOf({ x, y }) {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 + (y - this.centre.y) * this.scale,
    };
  }

  spotAt({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y + (y - this.height / 2) / this.scale,
    };
  }

  /** What is in view, in inches, with so many pixels more on each side. */
  inView(margin = 0) {
    const [across, down] = [this.width, this.height].map((side) => (side / 2 + margin) / this.scale);
    const { x, y } = this.centre;
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  /** The style that lays an element over the whole ground. It starts on a whole pixel, so that tiles show no seams. */
  boxOf({ width, height }) {
    const corner = this.pointOf({ x: 0, y: 0 });
    const [x, y] = [corner.x, corner.y].map((pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio);
    const transform = `translate(${x}px, ${y}px)`;
    return { width: `${width * this.scale}px`, height: `${height * this.scale}px`, transform };
  }

  /** What is under `point` stays there. A factor of 0 shows the whole ground. */
  zoom(factor, point = { x: this.width / 2, y: this.height / 2 }) {
    if (!factor) this.centre = { x: this.#ground.width / 2, y: this.#ground.height / 2 };
    const spot = this.spotAt(point);
    this.scale = clamp(this.scale * factor, this.widest, this.closest);
    const now = this.pointOf(spot);
    this.pan(point.x - now.x, point.y - now.y);
  }

  pan(right, down) {
    this.following = false;
    this.#shift(right, down);
  }

  /** Moves no further than it takes to have the spot `room` pixels inside the view. @param {Spot} spot */
  reveal(spot, most = Infinity, room = ROOM) {
    const { x, y } = this.pointOf(this.#inside(spot));
    const over = (at, low, high) => clamp(clamp(at, low + room, high - room) - at, -most, most);
    this.#shift(over(x, 0, this.width), over(y, this.covered.top, this.height - this.covered.bottom));
  }

  /** @param {Spot} spot */
  sees(spot) {
    const { x, y } = this.pointOf(spot);
    const { top, right, bottom, left } = this.covered;
    return Math.min(x - left, y - top, this.width - right - x, this.height - bottom - y) >= BORDER;
  }

  /** Any spot of the mat can be brought to the middle. @param {Spot} centre @param {number} scale */
  look(centre, scale) {
    this.scale = clamp(scale, this.widest, this.closest);
    const { top, bottom, left } = this.covered;
    this.centre = this.#inside(centre, Math.max(top, bottom) / 2 / this.scale, left / 2 / this.scale);
  }

  /** Goes smoothly to wherever `change` puts it, calling `moved` on the way. A new place or size is cut to. */
  glide(change, moved) {
    const [from, place, stale] = [{ centre: this.centre, scale: this.scale }, this.#ground.id, this.#stale];
    if (this.#heading) [this.centre, this.scale] = [this.#heading.centre, this.#heading.scale];
    this.#halt();
    change();
    const to = { centre: this.centre, scale: this.scale, frame: 0 };
    const still = to.scale === from.scale && to.centre.x === from.centre.x && to.centre.y === from.centre.y;
    if (still || stale || place !== this.#ground.id || calm.matches || document.hidden) return;
    const start = performance.now();
    const step = () => {
      const share = 1 - (1 - Math.min(1, (performance.now() - start) / GLIDE)) ** 3;
      const between = (one, other) => one + (other - one) * share;
      this.centre = { x: between(from.centre.x, to.centre.x), y: between(from.centre.y, to.centre.y) };
      this.scale = between(from.scale, to.scale);
      if (share < 1) to.frame = requestAnimationFrame(step);
      else [this.centre, this.scale, this.#heading] = [to.centre, to.scale, null];
      moved();
    };
    [this.centre, this.scale, this.#heading] = [from.centre, from.scale, to];
    to.frame = requestAnimationFrame(step);
  }

  #halt() {
    cancelAnimationFrame(this.#heading?.frame ?? 0);
    this.#heading = null;
  }

  #clearHeight(margin) {
    return Math.max(1, this.height - this.covered.top - this.covered.bottom - 2 * margin);
  }

  /** @param {Spot} spot */
  #inside({ x, y }, slack = 0, slackLeft = 0) {
    return { x: clamp(x, -slackLeft, this.#ground.width), y: clamp(y, -slack, this.#ground.height + slack) };
  }

  #shift(right, down) {
    this.#halt();
    this.look({ x: this.centre.x - right / this.scale, y: this.centre.y - down / this.scale }, this.scale);
  }
}

/** @param {Spot[]} spots @param {"x" | "y"} axis */
function span(spots, axis) {
  return [Math.min, Math.max].map((end) => end(...spots.map((spot) => spot[axis])));
}
