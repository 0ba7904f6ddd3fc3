// Dialogs. They follow the class live, like the page under them.

import { button, h } from "../../base/dom.js";
import { action } from "./controls.js";
import { keepDrawn, part } from "./drawing.js";

/** @import { Child } from "../../base/dom.js" */
/** @import { Part } from "../shapes.js" */

/** @type {Set<() => void>} */
const closers = new Set();

/**
 * @param {string} title
 * @param {(close: () => void) => Part} fill
 * @param {string} [look] `wide` for one that holds a board.
 */
export function openDialog(title, fill, look) {
  const close = () => {
    if (!closers.delete(close)) return;
    stopDrawing();
    body.close?.();
    dialog.close();
    dialog.remove();
  };
  const body = fill(close);
  const dialog = h(
    "dialog",
    { class: look, "aria-label": title, onclose: close },
    h("div", { class: "heading" }, h("h2", {}, title), button("Close", close, "quiet")),
    body.element,
    h("div", { class: "trouble", role: "alert" }),
  );
  const stopDrawing = keepDrawn(body.update);
  closers.add(close);
  document.body.append(dialog);
  body.update();
  if (closers.has(close)) dialog.showModal();
}

export function closeDialogs() {
  for (const close of closers) close();
}

/**
 * Ask before doing what cannot be undone.
 * @param {string} question
 * @param {Child} consequences
 * @param {string} label
 * @param {() => unknown} work
 */
export function confirmFirst(question, consequences, label, work) {
  openDialog(question, (close) => {
    const agree = async () => {
      await work();
      close();
    };
    return part("stack", () => [
      h("p", {}, consequences),
      h("div", { class: "buttons" }, action(label, agree, { class: "danger" }), button("Cancel", close)),
    ]);
  });
}
