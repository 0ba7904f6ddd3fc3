// A list of people that may be a thousand long: only its start is drawn, and the rest is a search away.

import { h } from "../../base/dom.js";
import { note, textField } from "./controls.js";

/** @import { Child } from "../../base/dom.js" */

const AT_FIRST = 60;
const MORE = 200;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class LongList {
  search = "";
  #limit = AT_FIRST;

  /**
   * @template {{name: string, last?: string, first?: string}} T
   * @param {T[]} all
   * @param {(some: T[]) => Child} draw
   */
  draw(all, draw) {
    const wanted = folded(this.search.trim());
    const found = wanted
      ? all.filter(({ name, first, last }) => folded(first ? `${first} ${last}` : name).includes(wanted))
      : all;
    const hidden = found.length - this.#limit;
    const more = h("button", { type: "button", class: "quiet", onclick: () => (this.#limit += MORE) });
    more.append(`Show more (${hidden} left)`);
    return h(
      "div",
      { class: "long-list stack" },
      (all.length > AT_FIRST || wanted) && textField("Find a student", this, "search", { type: "search" }),
      draw(found.slice(0, this.#limit)),
      wanted && found.length === 0 && note("Nobody here has that name."),
      hidden > 0 && more,
    );
  }
}
