// Three moves that teach the page's controls: a cell, some cards, a typed answer. Nothing goes to the server.

import { button } from "../base/dom.js";
import { TableView } from "../table/table.js";
import { notePractice } from "./memory.js";

/** @import { Move, Offer, Table, Widget } from "../link/protocol.js" */
/** @import { Page } from "./frame.js" */

const SIDE = [2, 3, 4];
const CARDS = ["3♠", "5♥", "4♦", "9♣"];

/**
 * @typedef {object} Step
 * @property {string} prompt
 * @property {Widget} widget
 * @property {Offer} offer
 * @property {(move: Move) => [correct: boolean, working: string]} check
 */

/** @type {Step[]} */
const STEPS = [
  {
    prompt: "Each cell is its row times its column. Choose a cell that makes 12.",
    widget: {
      kind: "grid",
      rows: 3,
      cols: 3,
      corner: "×",
      row_headers: SIDE.map(String),
      col_headers: SIDE.map(String),
    },
    offer: { name: "cell", label: "This one", pick: { widget: "practice" } },
    check: ({ picks: [cell] }) => {
      const [row, col] = [SIDE[Math.floor(cell / 3)], SIDE[cell % 3]];
      return [row * col === 12, `${row} × ${col} = ${row * col}.`];
    },
  },
  {
    prompt: "Choose two cards that add up to 7. Then press the button.",
    widget: { kind: "pieces", look: "card", count: CARDS.length, text: Object.fromEntries(CARDS.entries()) },
    offer: { name: "cards", label: "These two", pick: { widget: "practice", min: 2, max: 2 } },
    check: ({ picks }) => {
      const [a, b] = picks.map((card) => Number(CARDS[card][0]));
      return [a + b === 7, `${a} + ${b} = ${a + b}.`];
    },
  },
  {
    prompt: "How many dots are on the two dice together? Type the number.",
    widget: { kind: "pieces", look: "die", count: 2, text: { 0: "5", 1: "3" } },
    offer: { name: "dots", label: "Check", fields: [{ name: "dots", label: "Dots", kind: "number" }] },
    check: ({ fields }) => {
      const correct = Number(fields.dots.normalize("NFKC")) === 8 || /^\s*eight\s*$/i.test(fields.dots);
      return [correct, correct ? "5 + 3 = 8." : "Count each die, then add."];
    },
  },
];

/**
 * @param {() => unknown} back
 * @returns {Page}
 */
export function practicePage(back) {
  let done = 0;
  let feedback = "";
  const view = new TableView({
    act: async (move) => {
      const [correct, working] = STEPS[done].check(move);
      feedback = correct ? `Yes! ${working}` : `${working} Try again.`;
      if (correct) done++;
      update();
      return { correct };
    },
  });
  const update = () => {
    const step = STEPS[done];
    /** @type {Table} */
    const table = {
      game: "practice",
      title: "Practice",
      rules: "",
      status: "playing",
      you: 0,
      turn: step ? [0] : [],
      prompt: step?.prompt ?? "That is all there is to it. You are ready!",
      note: step && `Move ${done + 1} of ${STEPS.length}`,
      feedback,
      widgets: step && { practice: step.widget },
      offers: step && [step.offer],
    };
    view.show(table, !step && button("Let’s play", back, "primary go"));
    return { title: table.title, tools: button("Skip", back) };
  };
  notePractice();
  return { kind: "other", element: view.element, update };
}
