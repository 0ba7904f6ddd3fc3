// What the browser keeps for a teacher. It goes with the tab, unless they ask to stay signed in.

/**
 * @typedef {object} Kept
 * @property {string} [key]
 * @property {boolean} [stay] Keep all this on the computer.
 * @property {string} [grade] The one that topics were last chosen from.
 * @property {Record<string, import("./shapes.js").Wish>} [games] The game chosen for each classroom.
 * @property {Record<string, string>} [projectors] Each classroom's projector key.
 */

/** Several schools' servers may share one host, each under a path of its own. */
const NAME = `superply ${location.pathname}`;

/** @type {Kept} */
let kept = {};
try {
  kept = JSON.parse(sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME) ?? "{}") ?? {};
} catch {
  // A school may turn storage off. Everything still works then, until the next refresh.
}

export const recall = () => kept;

/** @param {Kept} changes */
export function remember(changes) {
  const stayed = kept.stay;
  kept = { ...kept, ...changes };
  try {
    sessionStorage.setItem(NAME, JSON.stringify(kept));
    if (kept.stay) localStorage.setItem(NAME, JSON.stringify(kept));
    else if (stayed) localStorage.removeItem(NAME);
  } catch {
    // As above.
  }
}

export function forgetAll() {
  kept = { stay: true };
  remember({ stay: false });
}

/** The key in the address, which is then cleared of it, since a teacher's screen is often on the wall. */
export function takeKeyFromLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) history.replaceState(null, "", location.pathname);
  return key || undefined;
}
