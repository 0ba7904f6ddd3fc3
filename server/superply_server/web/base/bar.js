// The bar at the top of a page.

import { h, redraw } from "./dom.js";

const bar = /** @type {HTMLElement} */ (document.querySelector("header"));

/**
 * @param {string} heading
 * @param {string | undefined} trouble What is wrong with the connection.
 * @param {...import("./dom.js").Child} tools
 */
export function fillBar(heading, trouble, ...tools) {
  redraw(
    bar,
    h("img", { src: "static/base/icon.svg", alt: "" }),
    h("h1", { tabindex: -1 }, heading),
    ...tools,
    h("div", { class: "link", role: "status" }, trouble && h("p", {}, trouble)),
  );
}
