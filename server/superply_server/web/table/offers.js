// What the viewer may do now: a small form for each offer.

import { button, h } from "../base/dom.js";
import { drawField, drawKeys } from "./fields.js";
import { cellName } from "./grid.js";
import { typeset } from "./math.js";

/** @import { Offer, Pick, Table } from "../link/protocol.js" */
/** @import { Draft } from "./draft.js" */

/** @type {Record<string, [one: string, several: string]>} */
const NOUNS = {
  card: ["card", "cards"],
  die: ["die", "dice"],
  counter: ["counter", "counters"],
  tile: ["tile", "tiles"],
};

/**
 * @param {Table} table
 * @param {Draft} draft
 * @param {{send: (offer: Offer) => void, changed: () => void}} hands
 */
export function drawOffers(table, draft, { send, changed }) {
  return (table.offers ?? []).map((offer, index) => {
    const { pick, fields = [] } = offer;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      send(offer);
    };
    // The second click of a double click would land on the next question.
    const onclick = (/** @type {MouseEvent} */ event) => void (event.detail > 1 && event.preventDefault());
    const main = index === 0 || pick || fields.length > 0;
    const firstOnWidget = pick && draft.offersOn(pick.widget)[0] === offer;
    return h(
      "form",
      { class: ["offer", (pick || fields.length > 0) && "wide"], "data-key": offer.name, onsubmit },
      firstOnWidget && drawChosen(table, draft, pick, changed),
      fields.length > 0 &&
        h(
          "div",
          { class: "fields" },
          fields.map((field) => drawField(field, draft.answers(offer))),
        ),
      drawKeys(fields),
      h("button", { class: main && "primary", disabled: !draft.suits(offer), onclick }, typeset(offer.label)),
    );
  });
}

/**
 * What has been chosen so far, or else how many to choose.
 * @param {Table} table
 * @param {Draft} draft
 * @param {Pick} pick
 * @param {() => void} changed
 */
function drawChosen(table, draft, pick, changed) {
  const { min = 1, max = 1, ordered } = pick;
  const widget = table.widgets?.[pick.widget];
  const chosen = draft.chosen(pick.widget);
  if (!widget || chosen.length === 0) {
    // In words, since among cells that show numbers "Choose 2" reads as the number 2.
    const least = ["one", "one", "two", "three", "four", "five"][min] ?? min;
    const count = min === max ? least : `${least} or more`;
    const names = NOUNS[widget?.look ?? ""];
    const where = widget?.kind === "grid" ? " on the board" : "";
    const what = names ? `${count} ${names[max === 1 ? 0 : 1]}` : count;
    return h("p", { class: "tray" }, `Choose ${what}${where}${ordered ? ", in order" : ""}.`);
  }
  const names = chosen.map((item) => (widget.kind === "grid" ? cellName(widget, item) : widget.text?.[item]));
  // Digits put side by side read as one number.
  const listed = ordered
    ? names.join(" ").replace(/\b(\d) (?=\d\b)/g, "$1")
    : names.join(widget.kind === "grid" ? " and " : ", ");
  const told = names.every(Boolean) && listed;
  const undo = () => {
    if (ordered) draft.toggle(pick.widget, chosen[chosen.length - 1]);
    else draft.putBack(pick.widget);
    changed();
  };
  return h(
    "p",
    { class: ["tray", "filled", ordered && "ordered"] },
    h("span", {}, typeset(told || `${chosen.length} chosen`)),
    button("Undo", undo, "quiet"),
  );
}
