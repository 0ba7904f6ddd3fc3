// The hall's screen. Its key can only look, and the server sends it nothing of the table's lower half.

import { button, h, redraw } from "../base/dom.js";
import { Connection } from "../link/connection.js";
import { typeset } from "../table/math.js";
import { headline } from "../table/seats.js";
import { TableView } from "../table/table.js";
import { recall, remember, takeKeyFromLink } from "../teacher/memory.js";
import { drawClock, drawGamesOver } from "./progress.js";
import { slidesOf } from "./slides.js";

/** @import { Hall } from "./shapes.js" */

const SLIDE_MS = 12_000;
const NO_LINK = "Open this page with “Hall’s screen” on the tournament’s page of the teacher’s console.";
const LINK_ENDED = "This link does not work any more. Ask the organizer for a new one.";

const [header, main, footer] = ["header", "main", "footer"].map(
  (name) => /** @type {HTMLElement} */ (document.querySelector(name)),
);
const call = h("p", { class: "call", role: "status" });
const slide = h("div", { class: "slide" });
const caption = h("p", { class: "caption" });
const view = new TableView({ miniature: true });
const featured = h("section", { class: "featured board", "aria-label": "A game" }, view.element, caption);

/** @type {Connection | undefined} */
let link;
let problem = "";
let turn = 0;
let turning = 0;
/** The slides begin again with each round and each break, so that the news comes first. */
let turningFor = "";

function connect() {
  link?.close();
  const key = takeKeyFromLink() ?? recall().key;
  /** @param {string} why */
  const refused = (why) => {
    problem = why;
    draw();
  };
  link = undefined;
  refused(key ? "" : NO_LINK);
  if (!key) return;
  const ended = () => refused(LINK_ENDED);
  /** Kept on the computer to outlast a restart, and so only once it is known not to be a teacher's. */
  const welcome = (/** @type {{role?: string}} */ { role }) =>
    role === "hall" && remember({ key, stay: true });
  link = new Connection({ key }, { welcome, screen: draw, status: draw, gone: ended, signedOut: ended });
  link.follow({ type: "hall.show" }, ({ code }) => code !== "closed" && ended());
}

/** @param {number} to */
function turnTo(to) {
  clearTimeout(turning);
  turning = setTimeout(turnSlide, SLIDE_MS);
  turn = to;
}

function turnSlide() {
  turnTo(turn + 1);
  draw();
}

function draw() {
  const screen = /** @type {Hall | undefined} */ (problem ? undefined : link?.screens.get("hall"));
  const table = screen?.status === "playing" && screen.phase === "round" ? screen.featured : undefined;
  const slides = screen ? slidesOf(screen, Boolean(table)) : [];
  if (screen && screen.headline !== turningFor) {
    turningFor = screen.headline;
    turnTo(0);
  }
  const at = turn % (slides.length || 1);
  document.title = screen?.name ?? "Superply tournament";
  document.body.dataset.status = screen?.status ?? "";

  const state = screen?.status === "paused" ? "Paused" : screen?.headline;
  redraw(
    header,
    h("div", { class: "titles" }, h("h1", {}, document.title), state && h("p", { class: "headline" }, state)),
    screen && link && drawClock(screen, link.now()),
  );
  redraw(call, screen ? screen.detail : problem || "Connecting…");
  redraw(slide, slides[at]);
  featured.hidden = !table;
  if (table) {
    redraw(caption, h("span", {}, table.result ? headline(table, false) : typeset(table.prompt ?? "")));
    view.show(table);
  }
  const fill = () => document.documentElement.requestFullscreen();
  redraw(
    footer,
    screen &&
      (link?.online ? drawGamesOver(screen) : h("p", { class: "lost" }, "No connection. Trying again…")),
    h(
      "div",
      { class: "buttons" },
      slides.length > 1 && [h("span", {}, `${at + 1} of ${slides.length}`), button("Next", turnSlide)],
      document.fullscreenEnabled && !document.fullscreenElement && button("Full screen", fill),
    ),
  );
}

main.replaceChildren(call, h("div", { class: "boards" }, slide, featured));
addEventListener("hashchange", connect);
document.addEventListener("fullscreenchange", draw);
connect();
