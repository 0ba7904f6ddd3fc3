// What the browser keeps. Who is playing belongs to the tab, so that two tabs can be two students.

import { read, write } from "../base/storage.js";

/**
 * @typedef {object} Tab
 * @property {string} [token]
 * @property {string} [name]
 * @property {string} [partner] The token of the second player at this screen.
 * @property {string} [classroom] The code that the student came in with.
 * @property {string} [match] The one on show.
 * @property {string} [focused] The match that the server last asked to have shown.
 * @property {string} [watching] The code of the match being watched.
 * @property {boolean} [open] False once the page is put away, so a page that finds it true is a duplicate.
 *
 * @typedef {object} Spare A token for coming back after the tab was closed by mistake.
 * @property {string} token
 * @property {string} name
 * @property {string} [partner]
 * @property {string} [classroom]
 * @property {number} until
 */

const HOUR = 3600000;
const MOST_SPARES = 8;

/** @type {Tab} */
export let tab = read("sessionStorage");

/** @param {Tab} changes */
export function remember(changes) {
  tab = { ...tab, ...changes };
  write("sessionStorage", tab);
}

export function forgetTab() {
  tab = {};
  remember({ open: true });
}

/** @returns {Spare[]} The newest first. */
export function spares() {
  return (read("localStorage").spares ?? []).filter((/** @type {Spare} */ { until }) => until > Date.now());
}

/**
 * Keep this tab's player on the device, or stop keeping them: a student for the school day, a guest for a week.
 * @param {boolean} wanted
 */
export function keepSpare(wanted) {
  const { token, name, partner, classroom } = tab;
  const spare = { token, name, partner, classroom, until: Date.now() + HOUR * (classroom ? 8 : 7 * 24) };
  const others = spares().filter((other) => other.token !== token);
  write("localStorage", {
    ...read("localStorage"),
    spares: (wanted ? [spare, ...others] : others).slice(0, MOST_SPARES),
  });
}

/** A child's name stays on a shared computer no longer than it is of use. */
export function dropOldSpares() {
  write("localStorage", { ...read("localStorage"), spares: spares() });
}

export const hasPracticed = () => Boolean(read("localStorage").practiced);

export function notePractice() {
  write("localStorage", { ...read("localStorage"), practiced: true });
}
