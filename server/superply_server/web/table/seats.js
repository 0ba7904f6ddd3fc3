// Who is playing, whose turn it is, and how it ended.

import { h } from "../base/dom.js";

/** @import { Table } from "../link/protocol.js" */

const CROWD = 4;

/** @param {Table} table */
export function drawSeats({ seats = {}, you, turn = [], result, status }) {
  const all = Object.entries(seats);
  if (all.length === 0) return undefined;
  const crowd = all.length > CROWD;
  // A crowd's list scrolls, so one's own seat goes first.
  if (crowd) all.sort(([a], [b]) => Number(+b === you) - Number(+a === you));
  const drawn = all.map(([number, seat]) => {
    const moving = status === "playing" && turn.includes(+number);
    const away = !seat.online && !seat.open && !seat.bot;
    const won = result?.winners.includes(+number);
    const about = [
      +number === you && "you",
      seat.team !== undefined && `team ${seat.team + 1}`,
      away && "offline",
    ];
    return h(
      "li",
      { class: ["seat", (moving || won) && "lit", seat.open && "vacant"], "data-key": number },
      h("span", { class: "token", "data-color": seat.color }, won && "★"),
      h(
        "span",
        { class: "who" },
        h("bdi", {}, seat.name),
        " ",
        h("small", {}, about.filter(Boolean).join(", ")),
      ),
      seat.score !== undefined && h("b", { class: "score" }, seat.score),
      h("span", { class: "unseen" }, seat.color, moving && ", to move"),
    );
  });
  return h(
    "ul",
    { class: ["seats", crowd && "crowd"], "aria-label": "Players", tabindex: crowd && 0 },
    drawn,
  );
}

/**
 * The table's state in a few words: "Your turn", "Ana wins!".
 * @param {Table} table
 * @param {boolean} shared Two people are at this screen, so "you" would not say who.
 */
export function headline({ status, seats = {}, you, turn = [], result, prompt }, shared) {
  const me = shared ? undefined : you;
  if (result) {
    const { winners } = result;
    if (me !== undefined && winners.includes(me))
      return winners.length > 1 ? "You share the win!" : "You win!";
    if (winners.length === 0) return prompt ?? "Game over";
    if (winners.length > 3) return `${winners.length} players win!`;
    return `${winners.map((seat) => seats[seat]?.name).join(" and ")} ${winners.length > 1 ? "win" : "wins"}!`;
  }
  if (status === "paused") return "Paused";
  if (status !== "playing" || turn.length === 0) return "";
  if (me !== undefined && turn.includes(me)) return turn.length > 1 ? "Go!" : "Your turn";
  return turn.length > 1 ? "Waiting for the others" : `${seats[turn[0]]?.name}’s turn`;
}
