// Watching one match, as a spectator or over one student's shoulder.

import { button, h } from "../../base/dom.js";
import { TableView } from "../../table/table.js";
import { action, pills, toggle } from "../frame/controls.js";
import { confirmFirst, openDialog } from "../frame/dialogs.js";
import { part, together } from "../frame/drawing.js";
import { complain } from "../frame/messages.js";
import { makePracticeBoard } from "../games/practice.js";
import { replay } from "../reports/replay.js";

/** @import { Table } from "../../link/protocol.js" */
/** @import { Desk } from "../desk.js" */
/** @import { Part } from "../shapes.js" */

/**
 * A table to look at, redrawn when `current` gives another.
 * @param {Desk} desk
 * @param {() => Table | undefined} current
 * @returns {Part}
 */
export function tablePart(desk, current) {
  const view = new TableView({ now: () => desk.link.now() });
  /** @type {Table | undefined} */
  let drawn;
  const update = () => {
    const table = current();
    view.element.hidden = !table;
    if (table && table !== drawn) view.show(table);
    drawn = table;
  };
  return { element: view.element, update };
}

/**
 * The choice between a spectator's view, which is "", and each student's, which is their seat's number.
 * @param {Table | undefined} table
 * @param {string} seat
 * @param {(seat: string) => unknown} choose
 */
export function drawViews(table, seat, choose) {
  /** @type {[string, string][]} */
  const views = Object.entries(table?.seats ?? {})
    .filter(([, { bot }]) => !bot)
    .map(([number, { name }]) => [number, `As ${name} sees it`]);
  return pills("Whose view", [["", "Spectator"], ...views], seat, choose);
}

/**
 * @param {Desk} desk
 * @param {string} match
 */
export function watch(desk, match) {
  const { link } = desk;
  const table = () => link.tables.get(match)?.table;
  const seated = () => desk.students.filter((student) => student.match === match).map(({ player }) => player);
  let players = seated();
  let seat = "";
  let unfollow = () => {};
  /** @param {string} wanted */
  const look = (wanted) => {
    seat = wanted;
    unfollow();
    const request = { type: "watch", match, seat: seat ? Number(seat) : undefined };
    unfollow = link.follow(request, ({ message }) => complain(message));
  };
  const end = () =>
    confirmFirst("End this game now?", "Whoever leads wins it.", "End the game", () =>
      desk.tell("classroom.end-match", { match }),
    );
  /** @param {boolean} on */
  const feature = (on) => desk.tell("classroom.set", { featured: on ? match : "" });

  const tools = part("heading", () => {
    if (players.length === 0) players = seated(); // the wall can hear of a match before the class list does
    const going = table()?.status !== "over";
    const { lesson } = desk.room;
    return [
      drawViews(table(), seat, look),
      h(
        "div",
        { class: "buttons" },
        going && lesson && toggle("On the projector", lesson.featured === match, feature),
        button("Replay", () => replay(desk, match)),
        players.length > 0 && action("Practice board", () => makePracticeBoard(desk, players)),
        going && button("End this game…", end),
      ),
    ];
  });
  const close = () => {
    unfollow();
    link.tables.delete(match);
    desk.read("leave", { match }).catch(() => {}); // refused only after signing out
  };
  const title = players.length ? `Watching ${desk.namesOf(players)}` : "Watching";
  openDialog(title, () => ({ ...together("stack", tools, tablePart(desk, table)), close }), "wide");
  look("");
}
