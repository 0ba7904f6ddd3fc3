// The table's plain text, typeset: stacked fractions, raised powers and pies.

import { h, svg } from "../base/dom.js";

export const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const TERM = String.raw`\d{1,3}(?:,\d{3})+|\d+|\?`;
/** Only a slash between two whole numbers (or a `?`): stacking part of `8/4/2` or `2^3/4` changes its meaning. */
export const FRACTION = new RegExp(
  String.raw`(^|[^\p{L}\p{N}.,/^])(${TERM})/(${TERM})(?![\p{L}\p{N}/^]|[.,]\d)`,
  "gu",
);
const MOST_PIES = 9;

/** @param {string} raised */
export function lowered(raised) {
  return [...raised].map((digit) => "0123456789−"[RAISED.indexOf(digit)]).join("");
}

/**
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
export function typeset(text) {
  // Splitting gives plain text, the character before a fraction, its top, its bottom, and so on.
  return text.split(FRACTION).flatMap((part, at, parts) => {
    if (at % 4 < 2) return withPowers(part);
    if (at % 4 === 3) return [];
    const bar = h("span", { class: "unseen" }, "/");
    return [h("span", { class: "fraction" }, h("span", {}, part), bar, h("span", {}, parts[at + 1]))];
  });
}

/**
 * Fonts draw ² and ⁷ at different sizes, if they have both.
 * @param {string} text
 */
function withPowers(text) {
  return text
    .split(new RegExp(`([${RAISED}]+)`))
    .map((part, at) => (at % 2 ? h("sup", {}, lowered(part)) : part));
}

/**
 * Roughly how many characters wide `text` is when typeset.
 * @param {string} text
 */
export function widthOf(text) {
  return text.replace(
    FRACTION,
    (_, before, top, bottom) => before + (top.length > bottom.length ? top : bottom),
  ).length;
}

/**
 * `4/3` as a whole pie and a third of another. Nothing, if the text cannot be drawn so.
 * @param {string} text
 */
export function pies(text) {
  const [, eaten, slices] = (text.match(/^(\d+)\/(\d+)$/) ?? []).map(Number);
  const count = Math.max(1, Math.ceil(eaten / slices));
  if (!(slices <= 24 && count <= MOST_PIES)) return undefined;
  const across = Math.ceil(Math.sqrt(count));
  /** @param {number} slice */
  const rim = (slice) => {
    const angle = (2 * Math.PI * slice) / slices;
    return `${10 * Math.sin(angle)} ${-10 * Math.cos(angle)}`;
  };
  const shapes = Array.from({ length: count * slices }, (_, slice) => {
    const pie = Math.floor(slice / slices);
    return svg("path", {
      class: slice < eaten ? "filled" : "empty",
      transform: `translate(${11 + 22 * (pie % across)} ${11 + 22 * Math.floor(pie / across)})`,
      d: slices === 1 ? "M0-10a10 10 0 1 0 .01 0Z" : `M0 0L${rim(slice)}A10 10 0 0 1 ${rim(slice + 1)}Z`,
    });
  });
  return svg(
    "svg",
    { class: "pies", viewBox: `0 0 ${22 * across} ${22 * Math.ceil(count / across)}` },
    shapes,
  );
}
