// Carries the game's requests to a gallery. The game asks on each frame whether a reply has come.
/* exported Network */
"use strict";

class Network {
  constructor() {
    /** @type {Map<number, {control: AbortController, status: number, body: Uint8Array}>} */
    this.exchanges = new Map();
  }

  /**
   * @param {number} id
   * @param {string} method
   * @param {string} url
   * @param {string} key
   * @param {Uint8Array} body
   * @param {number} mostBytes
   * @param {number} patience In seconds, for each step and for each 256 KiB that is sent.
   */
  async start(id, method, url, key, body, mostBytes, patience) {
    const exchange = { control: new AbortController(), status: -1, body: new Uint8Array() };
    this.exchanges.set(id, exchange);
    const abort = () => exchange.control.abort();
    let timer = setTimeout(abort, 1000 * patience * (1 + body.length / 262144));
    try {
      const response = await fetch(url, {
        method, body: method === "GET" ? null : body, headers: { Authorization: "Bearer " + key },
        signal: exchange.control.signal, redirect: "error", credentials: "omit",
      });
      const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
      const parts = [];
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        parts.push(part.value);
        clearTimeout(timer);
        timer = setTimeout(abort, 1000 * patience);
        if ((mostBytes -= part.value.length) < 0) abort();
      }
      Object.assign(exchange, { status: response.status, body: new Uint8Array(await new Blob(parts).arrayBuffer()) });
    } catch (error) {
      const cause = exchange.control.signal.aborted ? "its answer is too slow or too long" : "it cannot be reached from this page";
      Object.assign(exchange, { status: 0, body: new TextEncoder().encode(cause) });
    }
    clearTimeout(timer);
  }

  /**
   * @param {number} id
   * @returns {number} -1 until the exchange has ended, and 0 if it failed.
   */
  status(id) {
    const exchange = this.exchanges.get(id);
    return exchange ? exchange.status : -1;
  }

  /** @param {number} id */
  body(id) {
    const exchange = this.exchanges.get(id);
    return exchange ? exchange.body : new Uint8Array();
  }

  /** @param {number} id */
  drop(id) {
    const exchange = this.exchanges.get(id);
    if (exchange) exchange.control.abort();
    this.exchanges.delete(id);
  }
}
