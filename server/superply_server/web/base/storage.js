// What the browser keeps for this page. A school may turn storage off: all then works until the next refresh.

/** @import { Json } from "../link/protocol.js" */
/** @typedef {"sessionStorage" | "localStorage"} Storage The tab's, or the computer's. */

/** Several schools' servers may share one host, each under a path of its own. */
const NAME = `superply ${location.pathname}`;

/**
 * @param {Storage} storage
 * @returns {Json}
 */
export function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(NAME) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {Storage} storage
 * @param {object} [value] Without it, nothing is left there.
 */
export function write(storage, value) {
  try {
    if (value) window[storage].setItem(NAME, JSON.stringify(value));
    else window[storage].removeItem(NAME);
  } catch {
    // Storage is off, or full.
  }
}

/** The key in the address, which is then cleared of it, since such a screen is often on the wall. */
export function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) history.replaceState(null, "", location.pathname);
  return key || undefined;
}
