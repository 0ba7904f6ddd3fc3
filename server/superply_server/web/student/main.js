// The student's page: which screen is on show, and what leads from one to the next.

import { fillBar } from "../base/bar.js";
import { button, h } from "../base/dom.js";
import { Refusal } from "../link/connection.js";
import { ask, attempt, complain, focusPage, mount } from "./frame.js";
import { lobbyPage, startPage } from "./home.js";
import { namePage, questionPage, rosterPage } from "./joining.js";
import { matchPage } from "./match.js";
import { dropOldSpares, remember, spares, tab } from "./memory.js";
import { pickerPage } from "./picker.js";
import { practicePage } from "./practice.js";
import { NAMELESS, Visit } from "./visit.js";

/** @import { Table } from "../link/protocol.js" */
/** @import { Page } from "./frame.js" */
/** @import { Tab } from "./memory.js" */
/** @typedef {typeof go} Go */

/** @type {Page} */
let page;
/** @type {Map<string, string>} Each match's status when it was last heard of. */
const statuses = new Map();
/** The player has just come back, and is to be put in their seat as soon as its table arrives. */
let returning = false;

const visit = new Visit({
  table: tableArrived,
  lobby: ({ status }, focus) => {
    const called = focus || (status === "paused" && page.kind === "other");
    return called && page.kind !== "home" ? go.home() : refresh();
  },
  gone: (match) => (match === tab.match && page.kind === "match" ? go.home() : refresh()),
  changed: () =>
    page.kind === "home" && page.element.matches(".lobby") !== visit.student ? open(home()) : refresh(),
  signedOut: (reason) => {
    go.home();
    complain(reason);
  },
});

const home = () => (visit.student ? lobbyPage : startPage)(visit, go);

const go = {
  home() {
    returning = false;
    remember({ match: undefined });
    open(home());
  },

  /** @param {string} match */
  match(match) {
    returning = false;
    if (page.kind === "match" && tab.match === match) return refresh();
    remember({ match });
    open(matchPage(visit, go, match));
  },

  practice() {
    const { match } = tab;
    open(practicePage(() => (match && visit.me?.tables.has(match) ? go.match(match) : go.home())));
  },

  /**
   * @param {import("./picker.js").Company} company
   * @param {string} name
   */
  async picker(company, name) {
    const { games } = await visit.connect(name).request({ type: "catalog" });
    open(pickerPage(visit, go, company, games));
  },

  /**
   * @param {string} typed
   * @param {string} [name] Asked for, if it is needed and not given.
   */
  async code(typed, name) {
    const code = typed.replace(/[\s-]/g, "").toUpperCase();
    const { kind, students, made_up_names } = await visit.connect().request({ type: "lookup", code });
    if (kind === "classroom" && visit.student) {
      if (code === tab.classroom) return;
      await visit.signOut();
    }
    const proceed = (/** @type {string} */ name) => (kind === "classroom" ? enter : join)(code, name);
    if (students?.length) return open(rosterPage(students, proceed, go.home));
    // Without a class list, someone whose tab was closed by mistake would come in as a second student.
    const earlier = spares().filter((spare) => spare.classroom === code);
    const clear = made_up_names
      ? earlier.length === 0
      : name && earlier.every((spare) => spare.name !== name);
    if (clear) return proceed(name ?? "");
    const continuing = earlier.map((spare) => button(`Continue as ${spare.name}`, () => go.resume(spare)));
    open(namePage(proceed, go.home, continuing, !made_up_names));
  },

  /** @param {Tab} who */
  resume(who) {
    visit.end();
    statuses.clear();
    remember({ ...who, open: true });
    visit.resume();
    open(home());
    returning = true;
  },

  signOut() {
    visit.signOut();
    go.home();
  },
};

/**
 * @param {string} code
 * @param {string} name
 */
async function join(code, name) {
  try {
    go.match((await visit.connect(name).request({ type: "join", code })).match);
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "full")) throw refusal;
    const watch = () => attempt(async () => go.match(await visit.watch(code)));
    ask("No seat is free", h("p", {}, refusal.message), "Go back", [["Watch", watch]]);
  }
}

/**
 * @param {string} code
 * @param {string} name
 */
async function enter(code, name) {
  try {
    await visit.enter(code, name);
  } catch (refusal) {
    // The name may be in use by a tab of this same device that was closed by mistake.
    const spare = spares().find((spare) => spare.classroom === code && spare.name === name);
    if (!spare || /** @type {Refusal} */ (refusal).code !== "full") throw refusal;
    return go.resume(spare);
  }
  if (page.kind !== "match") go.home();
  const [unfinished] = visit.unfinished();
  if (unfinished && page.kind === "home") go.match(unfinished[0]);
  returning = page.kind === "home";
}

/**
 * @param {string} match
 * @param {Table} table
 * @param {boolean} focus
 */
function tableArrived(match, table, focus) {
  const before = statuses.get(match);
  statuses.set(match, table.status);
  const begun = before === "waiting" && table.status === "playing";
  const unfinished = table.status !== "over" && table.you !== undefined;
  const seatFound = returning && page.kind === "home" && (match === tab.match || (unfinished && !tab.match));
  if (focus || seatFound || (begun && page.kind !== "match")) go.match(match);
  else refresh();
}

/** @param {Page} next */
function open(next) {
  page = next;
  mount(page);
  refresh();
  focusPage();
}

function refresh() {
  const { title, tools } = page.update();
  const who = visit.student && [h("bdi", { class: "me" }, tab.name), button("Not you?", notYou)];
  document.title = title;
  fillBar(title, visit.trouble, h("div", { class: "tools" }, tools, who));
}

function notYou() {
  if (visit.unfinished().length === 0) return go.signOut();
  const warning = h("p", {}, `${tab.name} is in the middle of a game.`);
  ask("Sign out?", warning, "Keep playing", [["Sign out", go.signOut, "danger"]]);
}

/**
 * Follow the link in the address bar, and clear it: it may hold a secret, and a refresh must not repeat it.
 * @returns {boolean} Whether there was one.
 */
function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [token, code] = [link.get("token"), link.get("code")];
  if (!token && !code) return false;
  if (token) go.resume({ token });
  history.replaceState(null, "", location.pathname + location.search);
  if (code) attempt(() => go.code(code, tab.name));
  return true;
}

function begin() {
  dropOldSpares();
  const before = tab;
  const duplicate = before.open && !Reflect.get(document, "wasDiscarded");
  if (before.token && !duplicate) go.resume(before);
  else {
    visit.end();
    go.home();
  }
  if (followLink() || !(before.token && duplicate)) return;
  remember(before);
  const someoneElse = () => {
    visit.end();
    go.home();
  };
  const choices = [
    button("Yes, that is me", () => go.resume(before), "primary"),
    button("No, I am someone else", someoneElse),
  ];
  open(
    questionPage(
      "Who is playing?",
      h("div", { class: "panel stack" }, h("h2", {}, `Are you ${before.name ?? NAMELESS}?`), choices),
    ),
  );
}

addEventListener("hashchange", followLink);
addEventListener("pagehide", () => remember({ open: false }));
addEventListener("pageshow", () => remember({ open: true }));
begin();
