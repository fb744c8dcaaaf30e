// A map's picture, fetched in tiles as sharp as the camera needs. Each tile is a canvas, so a pan paints nothing.
//
//   const ground = new Ground(table.api);     `ground.node` goes first in a positioned box that is the camera's view
//   ground.show(camera, { id, width, height, tiles })     whenever the camera or the map changes; it is cheap

import { element } from "../dom.js";
import { repaint } from "./canvas.js";
import { apart, clamp } from "./geometry.js";

/** A megabyte each. Those in view are kept even if they are more. */
const MOST_KEPT = 48;
/** A step changes about three, and one request for them all costs the server far less than three. */
const MOST_IN_A_REQUEST = 4;
const MOST_IN_FLIGHT = 8;
const RETRY_AFTER = 2000;
/** Pixels beyond the view that are fetched ahead. */
const AHEAD = 96;
/** How far a tile may be stretched before a sharper one is fetched. */
const STRETCH = 1.25;

/** @typedef {Shapes.MapTiles} Tiles Ink may lie a `margin` of squares outside what is known. */
/** @typedef {{ id: string, width: number, height: number, tiles: Tiles }} Pictured */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box In squares. */
/** @typedef {import("./area.js").Area} Known */
/** @typedef {{ key: string, level: number, at: string, box: Box }} Place */
/** `holds` says what it was fetched for, and `cut` what it was last cut to. */
/** @typedef {Place & { canvas: HTMLCanvasElement, holds: string, cut: string }} Tile */

export class Ground {
  node = element(".mat-tiles", { style: { position: "absolute", left: 0, top: 0, "will-change": "transform" } });
  /** The least lately wanted first. @type {Map<string, Tile>} */
  #kept = new Map();
  /** @type {Place[]} */
  #wanted = [];
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {Pictured | undefined} */
  #map;
  /** @type {Known | null} */
  #known = null;
  /** Tiles for another subject are of no use, and may not be shown. */
  #subject = "";
  #range = "";
  #api;
  #onrim;

  /** @param {import("../api.js").Api} api @param {(box: Box, tile: HTMLCanvasElement) => void} [onrim] For a cut tile with a margin. */
  constructor(api, onrim) {
    this.#api = api;
    this.#onrim = onrim;
  }

  /**
   * With `known`, only that much of the map is fetched and kept.
   * @param {import("./camera.js").Camera} camera @param {Pictured} map @param {Known | null} known
   */
  show(camera, map, known = null) {
    const subject = [map.id, map.width, map.height, map.tiles.per_square, Boolean(known)].join();
    if (subject !== this.#subject) this.clear();
    const changed = known !== this.#known || map.tiles.version !== this.#map?.tiles.version;
    [this.#subject, this.#map, this.#known] = [subject, map, known];
    Object.assign(this.node.style, camera.boxOf(map));
    // Wiping would leave a fringe of what has been taken back, so those tiles go whole.
    if (changed)
      for (const tile of this.#kept.values())
        if (known?.shrank && known.around(tile.box) !== tile.cut) this.#drop(tile);
        else this.#cut(tile, map.tiles.margin);
    const places = placesInView(camera, map);
    const range = `${places[0]?.key} ${places.at(-1)?.key}`;
    if (range === this.#range && !changed) return;
    /** @param {Place} place */
    const away = ({ box }) => apart({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 }, camera.centre);
    this.#range = range;
    this.#wanted = places.filter(({ box }) => known?.around(box) !== "").sort((one, other) => away(one) - away(other));
    this.#tend();
  }

  clear() {
    for (const tile of this.#kept.values()) this.#drop(tile);
    [this.#subject, this.#range, this.#wanted] = ["", "", []];
  }

  /** @param {Place} place */
  #shouldHold({ box }) {
    return `${this.#map?.tiles.version} ${this.#known?.around(box)}`;
  }

  /** Fetches what is missing. Until that has come, tiles of other levels stand in. */
  #tend() {
    const wanted = new Set(this.#wanted.map(({ key }) => key));
    const missing = [];
    for (const place of this.#wanted) {
      const tile = this.#kept.get(place.key);
      if (tile) this.#kept.delete(tile.key), this.#kept.set(tile.key, tile);
      if (!this.#asked.has(place.key) && tile?.holds !== this.#shouldHold(place)) missing.push(place);
    }
    while (missing.length && this.#asked.size + MOST_IN_A_REQUEST <= MOST_IN_FLIGHT)
      this.#fetch(missing.splice(0, MOST_IN_A_REQUEST));
    const gaps = this.#wanted.filter(({ key }) => !this.#kept.has(key));
    for (const tile of this.#kept.values()) {
      const shown = wanted.has(tile.key) || gaps.some(({ box }) => overlap(box, tile.box));
      if (!shown && this.#kept.size > MOST_KEPT) this.#drop(tile);
      else if (!shown) tile.canvas.remove();
      else if (!tile.canvas.parentNode) this.node.append(tile.canvas);
    }
    this.node.toggleAttribute("data-loading", this.#asked.size > 0);
  }

  /** @param {Place[]} places Of one level. */
  async #fetch(places) {
    const [subject, holds] = [this.#subject, places.map((place) => this.#shouldHold(place))];
    const at = places.map((place) => place.at).join();
    /** What may be hidden again stays out of the browser's cache. @type {RequestInit & { query: {} }} */
    const options = this.#known ? { query: { at, as: "players" }, cache: "no-store" } : { query: { at } };
    for (const { key } of places) this.#asked.add(key);
    try {
      const reply = await this.#api.request(
        `/maps/${encodeURIComponent(this.#map?.id ?? "")}/tiles/${places[0].level}`,
        options,
      );
      const files = webpsIn(await reply.arrayBuffer());
      for (const [n, place] of places.entries()) {
        const picture = await createImageBitmap(files[n]);
        if (subject === this.#subject) this.#keep(place, picture, holds[n]);
        picture.close();
      }
    } catch {
      if (subject === this.#subject) await new Promise((done) => setTimeout(done, RETRY_AFTER));
    }
    for (const { key } of places) this.#asked.delete(key);
    this.#tend();
  }

  /** @param {Place} place @param {ImageBitmap} picture @param {string} holds */
  #keep(place, picture, holds) {
    if (!this.#map) return;
    const { width, height, tiles } = this.#map;
    const { left, top, right, bottom } = place.box;
    const perSquare = tiles.per_square / 2 ** place.level;
    const share = (part, whole) => `${(100 * part) / whole}%`;
    const canvas = element("canvas", {
      style: {
        position: "absolute",
        left: share(left, width),
        top: share(top, height),
        width: share(right - left, width),
        height: share(bottom - top, height),
        "z-index": tiles.levels - place.level,
      },
    });
    const wide = Math.min(picture.width, Math.ceil((right - left) * perSquare));
    const high = Math.min(picture.height, Math.ceil((bottom - top) * perSquare));
    repaint(canvas, wide, high, (pen) => pen.drawImage(picture, 0, 0));
    const [old, tile] = [this.#kept.get(place.key), { ...place, canvas, holds, cut: "" }];
    if (old) this.#drop(old);
    this.#kept.set(tile.key, tile);
    // The server may have cut it to an area that has been taken back since.
    this.#cut(tile, tiles.margin);
    if (this.#known?.fills(tile.box) === false && tiles.margin && canvas.width) this.#onrim?.(tile.box, canvas);
  }

  /** Wipes whatever is not known, without waiting for the server. @param {Tile} tile */
  #cut(tile, margin = 0) {
    const [known, { canvas, box }] = [this.#known, tile];
    if (!known) return;
    const cut = known.around(box);
    if (!cut) return this.#drop(tile);
    if (cut === tile.cut) return;
    const [across, down] = [canvas.width / (box.right - box.left), canvas.height / (box.bottom - box.top)];
    if (!known.fills(box))
      repaint(canvas, canvas.width, canvas.height, (pen) => {
        pen.drawImage(canvas, 0, 0);
        pen.globalCompositeOperation = "destination-in";
        pen.setTransform(across, 0, 0, down, -box.left * across, -box.top * down);
        pen.fill(known.outline(box, margin + 0.5 / across));
      });
    // What has been wiped must be fetched afresh, even if it becomes known again.
    if (tile.cut || tile.holds !== this.#shouldHold(tile)) tile.holds = "";
    tile.cut = cut;
  }

  /** @param {Tile} tile */
  #drop({ key, canvas }) {
    this.#kept.delete(key);
    canvas.remove();
    // Safari holds on to a canvas's memory until it is emptied.
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
    canvas.width = 0;
  }
}

/** WebP files end to end. Each says its length, less 8, in its second four bytes. @param {ArrayBuffer} bytes */
function webpsIn(bytes) {
  const files = [];
  for (let start = 0, end = 0; start < bytes.byteLength; start = end) {
    end = start + 8 + new DataView(bytes).getUint32(start + 4, true);
    files.push(new Blob([bytes.slice(start, end)], { type: "image/webp" }));
  }
  return files;
}

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** @param {import("./camera.js").Camera} camera @param {Pictured} map @returns {Place[]} */
function placesInView(camera, { width, height, tiles }) {
  const needed = (camera.scale * Math.min(2, devicePixelRatio)) / STRETCH;
  const level = clamp(Math.floor(Math.log2(tiles.per_square / needed)), 0, tiles.levels - 1);
  const side = (tiles.size * 2 ** level) / tiles.per_square;
  const { left, top, right, bottom } = camera.inView(AHEAD);
  const places = [];
  for (let y = Math.max(0, Math.floor(top / side)); y * side < Math.min(bottom, height - 0.01); y++)
    for (let x = Math.max(0, Math.floor(left / side)); x * side < Math.min(right, width - 0.01); x++) {
      const far = { right: Math.min(width, (x + 1) * side), bottom: Math.min(height, (y + 1) * side) };
      places.push({
        key: `${level}/${x}/${y}`,
        level,
        at: `${x}.${y}`,
        box: { left: x * side, top: y * side, ...far },
      });
    }
  return places;
}
