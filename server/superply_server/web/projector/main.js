// The projector's page: how to join, and one match. The server sends it nothing that a student may not see.

import { button, h, redraw } from "../base/dom.js";
import { Connection } from "../link/connection.js";
import { drawCountdown } from "../table/countdown.js";
import { TableView } from "../table/table.js";
import { drawEntrance } from "../teacher/lesson/entrance.js";
import { recall, remember, takeKeyFromLink } from "../teacher/memory.js";

/** @import { Table } from "../link/protocol.js" */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {import("../teacher/shapes.js").Entrance} [entrance]
 * @property {boolean} paused
 * @property {number} [finish_at]
 * @property {number} joined
 * @property {string[]} names
 * @property {Table} [table]
 */

const NO_LINK = "Open this page with the Projector button of the teacher’s console.";
const LINK_ENDED = "This link does not work any more. Open a new one from the console.";

const bar = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const notices = h("div", { class: "notices" });
const view = new TableView({ now: () => link?.now() ?? Date.now() });
/** @type {Connection | undefined} */
let link;
let problem = "";

function connect() {
  link?.close();
  const key = takeKeyFromLink() ?? recall().key;
  /** @param {string} why */
  const refused = (why) => {
    problem = why;
    draw();
  };
  refused(key ? "" : NO_LINK);
  if (!key) return;
  remember({ key });
  // The connection is a nameless guest's. If that guest has expired, another will do.
  const signedOut = (/** @type {string} */ why) => (link?.welcome ? connect() : refused(why));
  link = new Connection({}, { screen: draw, status: draw, gone: () => refused(LINK_ENDED), signedOut });
  link.follow({ type: "projector.show", key }, ({ code, message }) => code !== "closed" && refused(message));
}

function draw() {
  const screen = /** @type {Screen | undefined} */ (problem ? undefined : link?.screens.get("projector"));
  const table = screen?.paused ? undefined : screen?.table;
  const fill = () => document.documentElement.requestFullscreen();
  redraw(
    bar,
    h("img", { src: "static/base/icon.svg", alt: "" }),
    h("h1", {}, screen?.name ?? "Superply"),
    screen?.finish_at &&
      link &&
      screen.finish_at > link.now() &&
      h("p", { class: "finishing" }, "Finishing in ", drawCountdown(screen.finish_at, link.now())),
    document.fullscreenEnabled && !document.fullscreenElement && button("Full screen", fill),
    h(
      "div",
      { class: "link", role: "status" },
      screen && !link?.online && h("p", {}, "No connection. Trying again…"),
    ),
  );
  main.classList.toggle("playing", Boolean(table));
  redraw(notices, screen ? drawNotices(screen, !table) : h("p", { class: "note" }, problem || "Connecting…"));
  view.element.hidden = !table;
  if (table) view.show(table);
}

/**
 * @param {Screen} screen
 * @param {boolean} roomy
 */
function drawNotices({ entrance, paused, joined, names }, roomy) {
  if (!entrance) return h("h2", { class: "banner" }, "No lesson is going on");
  if (paused) return h("h2", { class: "banner" }, "Paused", h("small", {}, "Look at your teacher."));
  const chips = names.map((name) => h("li", { "data-key": name }, name));
  return [
    drawEntrance(entrance),
    h("h2", {}, `${joined} joined`),
    roomy &&
      h(
        "ul",
        { class: "names" },
        chips,
        joined > names.length && h("li", {}, `and ${joined - names.length} more`),
      ),
  ];
}

main.replaceChildren(notices, view.element);
addEventListener("hashchange", connect);
document.addEventListener("fullscreenchange", draw);
connect();
