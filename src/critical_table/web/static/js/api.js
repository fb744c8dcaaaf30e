// Talking to the server.
//
//   const api = new Api("/api", takeKey("lobby"));
//   await api.get("/browse/foes", { q: "wolf" });
//   await api.post("/do", { action, args });            retried if the network or a proxy fails, and happens once
//   await api.upload("/pictures", file);                raw bytes; a third argument is the query
//   for await (const value of api.lines("/forecast", body, abort.signal)) ...
//
// A refusal throws an ApiError: `message` is fit to show, `status` is 0 if the server was out of reach, and
// `body` is the whole reply.

import { store, stored } from "./stored.js";

const RETRY_PAUSES = [300, 1000, 2500];
/** A move is worth more patience: a phone that leaves the Wi-Fi takes some seconds to find another way. */
const PLAY_PAUSES = [300, 700, 1500, 2500, 2500, 2500, 2500, 2500];
/** These are sent one at a time, so that one which is retried is not overtaken. None keeps the table long. */
const PLAY = ["/do", "/answer", "/cancel", "/say"];
const PLAY_ANSWERED_WITHIN = 8000;
const TOO_MANY = 429;
/** What a proxy answers when it cannot reach the table. Those from 520 are Cloudflare's. */
const isProxys = (status) => (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
/** Only a tunnel or a proxy brings the table over HTTPS. */
export const FAR_AWAY = location.protocol === "https:";
export const HOW_TO_REACH = FAR_AWAY
  ? "If this lasts, ask for a new link."
  : "Check that it is running and that you are on its network.";
export const UNREACHABLE = `The table is out of reach. ${HOW_TO_REACH}`;
const BUSY = "The way to the table is crowded. Try again in a moment.";

export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {Record<string, any>} body */
  constructor(message, status, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

/** What was caught, if it is a refusal. Anything else is a bug, and is thrown on. @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** Takes a key out of the address (`#key=...`), so that it is not shown, shared or kept in the history. */
export function keyInAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) history.replaceState(history.state, "", location.pathname + location.search);
  return key;
}

/** The key in the address, which is remembered under `name`, or else the one remembered before. */
export function takeKey(name) {
  const key = keyInAddress();
  if (key) store(`key ${name}`, key);
  return key ?? stored(`key ${name}`);
}

/** Has a `play` event for each move that it sends. */
export class Api extends EventTarget {
  /** @type {Promise<unknown>} */
  #playing = Promise.resolve();
  /** Attempts that can be made again. @type {Set<AbortController>} */
  #flying = new Set();
  /** The ids of changes that were given up, and may have been made all the same. @type {Map<string, string>} */
  #doubtful = new Map();

  /** @param {string} base @param {string | null} key */
  constructor(base, key = "") {
    super();
    this.base = base;
    this.key = key;
  }

  get(path, query = {}) {
    return this.#retried(path, { query }, RETRY_PAUSES, (response) => response.json());
  }

  /** @returns {Promise<any>} */
  post(path, body = {}) {
    const change = JSON.stringify([path, body]);
    const play = PLAY.includes(path);
    const send = async () => {
      const id = this.#doubtful.get(change) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
      const options = { ...asJson({ ...body, request_id: id }), within: play ? PLAY_ANSWERED_WITHIN : 0 };
      this.#doubtful.delete(change);
      if (play) this.dispatchEvent(new Event("play"));
      try {
        return await this.#retried(path, options, play ? PLAY_PAUSES : RETRY_PAUSES, (response) => response.json());
      } catch (error) {
        if (play && !asRefusal(error).status) this.#doubtful.set(change, id);
        throw error;
      }
    };
    return play ? (this.#playing = this.#playing.then(send, send)) : send();
  }

  /** The screen is current, and shows whatever was done. From here on the same change is meant as a new one. */
  caughtUp() {
    this.#doubtful.clear();
  }

  /** The connection has come back, and what was sent over the old one may never be answered. */
  sendAgain() {
    for (const attempt of this.#flying) attempt.abort();
  }

  async upload(path, bytes, query = {}) {
    return (await this.request(path, { method: "POST", body: bytes, query })).json();
  }

  /**
   * Yields one JSON value per line as they arrive, and ends quietly when `signal` aborts.
   * @param {string} path @param {object} body @param {AbortSignal} [signal]
   */
  async *lines(path, body, signal) {
    const decoder = new TextDecoder();
    let rest = "";
    try {
      const reader = (await this.request(path, { ...asJson(body), signal })).body?.getReader();
      if (!reader) return;
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line) yield JSON.parse(line);
      }
      if (rest) yield JSON.parse(rest);
    } catch (error) {
      if (!signal?.aborted) throw error instanceof ApiError ? error : new ApiError(UNREACHABLE, 0);
    }
  }

  /**
   * The Response of a request that the server accepted. `options` are those of `fetch`, and `query`.
   * @param {string} path @param {RequestInit & { query?: {} }} options @param {number[]} pauses
   * @returns {Promise<Response>}
   */
  request(path, options = {}, pauses = []) {
    return this.#retried(path, options, pauses, (response) => response);
  }

  /** What was turned away as too many has not been done, so that is sent again even with no `pauses`. */
  async #retried(path, options, pauses, read) {
    for (let tries = 0; ; tries++) {
      try {
        return await this.#attempt(path, options, tries < pauses.length, read);
      } catch (error) {
        const { status } = asRefusal(error);
        const pause = status === TOO_MANY ? (pauses[tries] ?? RETRY_PAUSES[tries]) : !status && pauses[tries];
        if (!pause || options.signal?.aborted) throw error;
        await new Promise((done) => setTimeout(done, pause));
      }
    }
  }

  async #attempt(path, { query: given, within, ...options }, again, read) {
    const query = String(new URLSearchParams(given));
    const headers = { ...options.headers, ...(this.key ? { Authorization: `Bearer ${this.key}` } : {}) };
    const attempt = new AbortController();
    const timer = within && setTimeout(() => attempt.abort(), within);
    if (again) this.#flying.add(attempt);
    try {
      const sent = { signal: attempt.signal, ...options, headers };
      const response = await fetch(this.base + path + (query && `?${query}`), sent);
      if (response.ok) return await read(response);
      if (isProxys(response.status)) throw new ApiError(UNREACHABLE, 0);
      const body = await response.json().catch(() => ({}));
      const otherwise = response.status === TOO_MANY ? BUSY : `The table refused that (${response.status}).`;
      throw new ApiError(typeof body.detail === "string" ? body.detail : otherwise, response.status, body);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(UNREACHABLE, 0);
    } finally {
      clearTimeout(timer);
      this.#flying.delete(attempt);
    }
  }
}

function asJson(body) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}
