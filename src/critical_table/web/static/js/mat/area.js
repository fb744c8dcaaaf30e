// An area of a map, such as what is explored, read from the chunks that `maps/known.py` describes.

export const CELLS = 4;
/** Cells to a chunk's side. */
export const CHUNK = 32;
const SQUARES = CHUNK / CELLS;
/** Cells beside a tile that can change its ink. */
const BESIDE = 5;

/** @typedef {import("./ground.js").Box} Box */

export class Area {
  /** Whether it lacks any part of the area that it followed. */
  shrank = false;
  /** One byte a cell, row after row. */
  cells;
  /** @type {Box | null} */
  #bounds = null;
  /** @type {Map<string, string>} */
  #around = new Map();

  /** @param {Record<string, string>} chunks @param {{ width: number, height: number }} size @param {Area | null} before */
  constructor(chunks, { width, height }, before) {
    this.chunks = chunks;
    this.across = Math.ceil(width / SQUARES) * CHUNK;
    this.down = Math.ceil(height / SQUARES) * CHUNK;
    const old = before && before.across === this.across && before.down === this.down ? before : null;
    this.cells = old ? old.cells.slice() : new Uint8Array(this.across * this.down);
    for (const key in { ...old?.chunks, ...chunks }) if (old?.chunks[key] !== chunks[key]) this.#read(key, old);
  }

  /** @param {string} key @param {Area | null} old */
  #read(key, old) {
    const [left, top] = key.split(",").map((part) => Number(part) * CHUNK);
    if (left >= this.across || top >= this.down) return;
    const fill = (value, x, y, wide, high) => {
      for (let row = y; row < y + high; row++)
        this.cells.fill(value, row * this.across + x, row * this.across + x + wide);
    };
    fill(0, left, top, CHUNK, CHUNK);
    for (const block of blocks(key, this.chunks[key])) fill(1, ...block);
    for (const [x, y, wide, high] of blocks(key, old?.chunks[key]))
      for (let row = y; row < y + high && !this.shrank; row++)
        this.shrank = this.cells.subarray(row * this.across + x, row * this.across + x + wide).includes(0);
  }

  /** @param {Spot} spot */
  covers({ x, y }) {
    const column = Math.floor(x * CELLS);
    return column >= 0 && column < this.across && this.cells[Math.floor(y * CELLS) * this.across + column] === 1;
  }

  /** Whether every cell that the box touches is in it. @param {Box} box */
  fills({ left, top, right, bottom }) {
    const [first, last] = [Math.floor(left * CELLS), Math.ceil(right * CELLS)];
    for (let row = Math.floor(top * CELLS); row < bottom * CELLS; row++)
      if (this.cells.subarray(row * this.across + first, row * this.across + last).includes(0)) return false;
    return true;
  }

  /** Null if it is empty. */
  get bounds() {
    if (this.#bounds) return this.#bounds;
    const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    for (const key in this.chunks)
      for (const [x, y, wide, high] of blocks(key, this.chunks[key])) {
        [box.left, box.right] = [Math.min(box.left, x / CELLS), Math.max(box.right, (x + wide) / CELLS)];
        [box.top, box.bottom] = [Math.min(box.top, y / CELLS), Math.max(box.bottom, (y + high) / CELLS)];
      }
    return (this.#bounds = box.right ? box : null);
  }

  /** Words that change whenever the area does within a square of the box. Empty if none of it is there. @param {Box} box */
  under(box) {
    return this.#keysNear(box)
      .map((key) => `${key}:${this.chunks[key]}`)
      .join();
  }

  /** As `under`, but they change only with the cells in and beside the box, and not with the rest of their chunks. @param {Box} box */
  around({ left, top, right, bottom }) {
    const key = [left, top, right, bottom].join();
    if (this.#around.has(key)) return this.#around.get(key);
    const [x, y] = [left, top].map((edge) => Math.max(0, Math.floor(edge * CELLS) - BESIDE));
    const [x2, y2] = [right, bottom].map((edge) => Math.ceil(edge * CELLS) + BESIDE);
    const flips = [];
    for (let row = y, last = 0; row < Math.min(y2, this.down); row++)
      for (let at = row * this.across + x, end = at + Math.min(x2, this.across) - x; at < end; at++)
        if (this.cells[at] !== last) flips.push(at), (last = this.cells[at]);
    this.#around.set(key, flips.join());
    return this.#around.get(key);
  }

  /** Its shape near the box, in squares, grown by `margin`. @param {Box} box @param {number} margin */
  outline(box, margin) {
    const path = new Path2D();
    for (const key of this.#keysNear(box))
      for (const [x, y, wide, high] of blocks(key, this.chunks[key]))
        path.rect(x / CELLS - margin, y / CELLS - margin, wide / CELLS + 2 * margin, high / CELLS + 2 * margin);
    return path;
  }

  /** @param {Box} box */
  #keysNear({ left, top, right, bottom }) {
    const keys = [];
    for (let y = Math.floor((top - 1) / SQUARES); y * SQUARES < bottom + 1; y++)
      for (let x = Math.floor((left - 1) / SQUARES); x * SQUARES < right + 1; x++)
        if (this.chunks[`${x},${y}`]) keys.push(`${x},${y}`);
    return keys;
  }
}

/** The same object for as long as the chunks are. Null is everything. @param {Area | null} before */
export function areaOf(chunks, size, before) {
  return chunks ? (before?.chunks === chunks ? before : new Area(chunks, size, before)) : null;
}

/** A chunk as rectangles of cells: left, top, width and height. @returns {[number, number, number, number][]} */
function blocks(key, chunk = "") {
  const [left, top] = key.split(",").map((part) => Number(part) * CHUNK);
  const bands = chunk ? chunk.split(" ").map((band) => [...band].map((digit) => Number.parseInt(digit, CHUNK))) : [];
  return bands.flatMap(([row, ...flips], index) => {
    const high = (bands[index + 1]?.[0] ?? CHUNK) - row;
    return flips.flatMap((from, n) => (n % 2 ? [] : [[left + from, top + row, (flips[n + 1] ?? CHUNK) - from, high]]));
  });
}
