// Mouse, pen and fingers on the mat. A tap or a drag goes to the tool in hand; a drag that it does not want pans.

import { apart, nearest } from "./geometry.js";
import { ping } from "./pings.js";

/** All in pixels. */
const TAP_WOBBLE = 6;
const FINGER_REACH = 24;
const OFF_THE_MAT = 40;
const EDGE = 16;
const DOUBLE_TAP_REACH = 30;
/** In milliseconds. */
const [LONG_PRESS, DOUBLE_TAP] = [550, 350];
/** A drag that rests this many seconds at the edge slides the mat, gaining speed in inches a second. */
const SLIDE_AFTER = 0.6;
const SLIDE_GAIN = 3;
const FASTEST_SLIDE = 10;

/** The gesture in progress. @type {Gesture | null} */
let gesture = null;
/** The last tap, if it worked a door or the like, which a second would undo. @type {PointerEvent | null} */
let worked = null;

/** @param {Mat} mat */
export function onPointerDown(mat, event) {
  if (event.button > 2) return;
  // A finger's lift is followed by a click, which would land on whatever its tap has just opened.
  if (event.pointerType !== "mouse")
    event.target.addEventListener("touchend", (lift) => lift.cancelable && lift.preventDefault(), { once: true });
  if (event.isPrimary) gesture?.end();
  gesture ??= new Gesture(mat, event);
  gesture.add(event);
}

/** The right button pans, or asks about a thing. So does the keyboard's menu key. @param {Mat} mat */
export function onContextMenu(mat, event) {
  event.preventDefault();
  const thing = !gesture && mat.things.find(({ key }) => key === event.target.dataset.thing);
  if (thing) mat.pick(thing);
}

/** A touchpad's pinch comes as a wheel with Ctrl. @param {Mat} mat */
export function onWheel(mat, event) {
  event.preventDefault();
  const pixels = Math.max(-60, Math.min(60, event.deltaY * (event.deltaMode ? 20 : 1)));
  const box = event.currentTarget.getBoundingClientRect();
  mat.camera.zoom(Math.exp(-pixels / 200), { x: event.x - box.left, y: event.y - box.top });
  mat.surface.shift();
}

/** What is at a spot. Targets are larger than they look and overlap, so the nearest decides. @param {Mat} mat @param {Spot} spot */
export function pressAt(mat, spot, reach = FINGER_REACH) {
  const { scale } = mat.camera;
  const pixels = (other) => (other ? apart(other, spot) * scale : Infinity);
  const within = (token) => pixels(token) <= Math.max(reach, mat.widthOf(token) / 2);
  const token = nearest(mat.layout().filter(within), spot);
  const shown = mat.things.filter(({ least }) => scale >= least);
  const near = nearest(shown, spot);
  // Less than half a square, so that the squares beside a door can be tapped too.
  const thing = pixels(near) <= Math.max(scale * 0.42, Math.min(reach, scale * 0.45), 11) ? near : null;
  if (token && thing)
    return mat.tool.id !== "doors" && pixels(token) <= Math.max(mat.widthOf(token) * 0.4, pixels(thing))
      ? { spot, token }
      : { spot, thing, under: token };
  return { spot, token: token ?? undefined, thing: thing ?? undefined };
}

/** Its marks stay until what it sends has been answered. @param {Mat} mat */
export async function dropDrag(mat) {
  const { drag } = mat;
  await drag?.drop?.();
  if (mat.drag === drag) mat.drag = null;
  mat.draw();
}

class Gesture {
  /** The latest event of each pointer that is down. */
  #pointers = new Map();
  #listening = new AbortController();
  /** @type {"tap" | "drag" | "pan" | "spent"} */
  #kind = "tap";
  /** @type {Drag | null} */
  #drag = null;
  #frame = 0;
  #secondsAtEdge = 0;
  #waiting;
  #mat;
  #box;
  #first;
  /** @type {Press & { under?: Placed }} */
  #press;

  /** @param {Mat} mat */
  constructor(mat, event) {
    this.#mat = mat;
    this.#box = event.currentTarget.getBoundingClientRect();
    this.#first = event;
    this.#press = { ...pressAt(mat, this.#spot(event)), shift: event.shiftKey, end: event.target.dataset.end };
    this.#waiting = setTimeout(() => this.#held(), LONG_PRESS);
    mat.cursor = null;
    // On the window, so that nothing which redraws the page can take the pointer away.
    const options = { signal: this.#listening.signal, capture: true };
    addEventListener("pointermove", (event) => this.#moved(event), options);
    addEventListener("pointerup", (event) => this.#lifted(event), options);
    addEventListener("pointercancel", () => this.end(), options);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(event), options);
  }

  add(event) {
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size === 1) return;
    this.#abandon();
    [this.#kind, this.#mat.held] = ["pan", true];
    this.#mat.draw();
  }

  end() {
    this.#listening.abort();
    clearTimeout(this.#waiting);
    this.#abandon();
    [gesture, this.#mat.held, this.#mat.begun] = [null, false, true];
    this.#mat.draw();
  }

  #abandon() {
    cancelAnimationFrame(this.#frame);
    if (!this.#drag) return;
    this.#drag.cancel?.();
    this.#drag = this.#mat.drag = null;
  }

  #escape(event) {
    event.preventDefault();
    event.stopPropagation();
    this.end();
  }

  #point({ x, y }) {
    return { x: x - this.#box.left, y: y - this.#box.top };
  }

  #spot(event) {
    return this.#mat.camera.spotAt(this.#point(event));
  }

  /** A long press asks about a thing, and pings anywhere else but on a token. It may still become a drag. */
  #held() {
    const { spot, thing, token, end } = this.#press;
    if (this.#kind !== "tap" || this.#first.button || token || end) return;
    if (thing) this.#mat.pick(thing);
    else ping(this.#mat, spot);
    this.#kind = "spent";
  }

  #moved(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    if (this.#kind === "tap" || this.#kind === "spent") {
      if (apart(event, this.#first) < TAP_WOBBLE) return;
      this.#begin();
    }
    this.#pointers.set(event.pointerId, event);
    if (this.#drag) this.#dragTo(event);
    else this.#pan(before, event);
  }

  #begin() {
    const [mat, press] = [this.#mat, this.#press];
    const gripped = { ...press, token: press.token ?? press.under };
    this.#drag = mat.drag = (this.#first.button === 0 && mat.tool.drag?.(mat, gripped)) || null;
    [this.#kind, mat.held] = [this.#drag ? "drag" : "pan", true];
    if (this.#drag) this.#frame = requestAnimationFrame((now) => this.#creep(now, now));
    mat.draw();
  }

  #pan(before, event) {
    const { camera } = this.#mat;
    const other = [...this.#pointers.values()].find((each) => each !== event);
    const fingers = this.#pointers.size;
    camera.pan((event.x - before.x) / fingers, (event.y - before.y) / fingers);
    if (other) {
      const middle = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
      camera.zoom(apart(event, other) / (apart(before, other) || 1), this.#point(middle));
    }
    this.#mat.surface.shift();
  }

  #dragTo(event) {
    const [mat, drag] = [this.#mat, this.#drag];
    if (this.#isOff(event) && mat.plan) return void ((mat.plan = null), mat.draw());
    if (!this.#isOff(event)) drag?.move(this.#spot(event), event.altKey);
    if (drag?.marks) mat.surface.trace();
  }

  #fromEdge(event) {
    const { x, y } = this.#point(event);
    return Math.min(x, y, this.#mat.camera.width - x, this.#mat.camera.height - y);
  }

  #isOff(event) {
    return this.#fromEdge(event) < -OFF_THE_MAT;
  }

  /** The mat slides along under a drag that waits at the edge of the view, but not past what the rules allow. */
  #creep(then, now) {
    this.#frame = requestAnimationFrame((next) => this.#creep(now, next));
    const [{ camera, surface }, [event]] = [this.#mat, this.#pointers.values()];
    const seconds = Math.min(0.5, (now - then) / 1000);
    const waiting = this.#fromEdge(event) < EDGE && !this.#isOff(event) && (this.#drag?.slides?.() ?? true);
    this.#secondsAtEdge = waiting ? this.#secondsAtEdge + seconds : 0;
    const speed = Math.min(FASTEST_SLIDE, SLIDE_GAIN * (this.#secondsAtEdge - SLIDE_AFTER));
    if (speed <= 0) return;
    camera.reveal(this.#spot(event), speed * seconds * camera.scale);
    surface.shift();
    this.#dragTo(event);
  }

  #lifted(event) {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size) return;
    const [mat, press] = [this.#mat, this.#press];
    if (this.#drag) dropDrag(mat);
    this.#drag = null;
    this.end();
    if (this.#kind !== "tap") return;
    const again = worked && this.#first.timeStamp - worked.timeStamp < DOUBLE_TAP;
    if (worked && again && event.button === 0 && apart(event, worked) < DOUBLE_TAP_REACH) return;
    worked = event.button === 0 && press.thing?.tap ? event : null;
    if (event.button === 0) mat.tool.tap(mat, press);
    else if (event.button === 2 && press.thing) mat.pick(press.thing);
  }
}
