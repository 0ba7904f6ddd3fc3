// The table's plain text, typeset: stacked fractions, raised powers and pies.

import { h, svg } from "../base/dom.js";

export const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
/** A run of digits and operators that bind as tightly as a fraction bar, or a raised number. */
const TIGHT = new RegExp(`([\\d?]+(?:[/^.,][\\d?]+)*[${RAISED}]*|[${RAISED}]+)`);
const MOST_PIES = 6;

/** @param {string} raised */
export function lowered(raised) {
  return [...raised].map((digit) => "0123456789−"[RAISED.indexOf(digit)]).join("");
}

/**
 * Only a plain `3/4` is stacked: stacking part of `8/4/2` or `2^3/4` would change what it says.
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
export function typeset(text) {
  return text.split(TIGHT).flatMap((part) => {
    const [, top, bottom, asked] = part.match(/^(\d+|\?)\/(\d+|\?)(\??)$/) ?? [];
    if (top) {
      const bar = h("span", { class: "unseen" }, "/");
      return [h("span", { class: "fraction" }, h("span", {}, top), bar, h("span", {}, bottom)), asked];
    }
    const [, base, power] = part.match(new RegExp(`^(.*?)([${RAISED}]+)$`)) ?? [];
    return power ? [base, h("sup", {}, lowered(power))] : [part];
  });
}

/**
 * Roughly how many characters wide `text` is when typeset.
 * @param {string} text
 */
export function widthOf(text) {
  return text.replace(/(\d+)\/(\d+)/g, (_, top, bottom) => (top.length > bottom.length ? top : bottom))
    .length;
}

/**
 * `4/3` as a whole pie and a third of another. Nothing, if the text cannot be drawn so.
 * @param {string} text
 */
export function pies(text) {
  const [, eaten, slices] = (text.match(/^(\d+)\/(\d+)$/) ?? []).map(Number);
  const count = Math.max(1, Math.ceil(eaten / slices));
  if (!(slices <= 24 && count <= MOST_PIES)) return undefined;
  const across = count <= 2 ? count : Math.ceil(count / 2);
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
  return svg("svg", { class: "pies", viewBox: `0 0 ${22 * across} ${count <= 2 ? 22 : 44}` }, shapes);
}
