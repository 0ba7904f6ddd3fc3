// Where a student stands in the lesson, in a word.

/** @import { Student } from "../shapes.js" */

/** @type {Record<string, string>} */
const WORDS = {
  absent: "Not joined",
  removed: "Removed",
  home: "At home",
  here: "Waiting",
  ready: "Ready",
  playing: "Playing",
};

/** @param {Pick<Student, "status">} student In the lesson, so that a device holds their name. */
export const isIn = ({ status }) => status === "here" || status === "ready" || status === "playing";

/** @param {Student} student Would be given a game by pairing now. */
export const isFree = (student) => isIn(student) && student.online && student.status !== "playing";

/** @param {Omit<Student, "player">} student */
export function standing(student) {
  if (student.origin === "former") return "No longer on the list";
  return isIn(student) && !student.online ? "Offline" : (WORDS[student.status] ?? student.status);
}

/** @param {{first: string, last: string}} student */
export const fullName = ({ first, last }) => `${first} ${last}`.trim();
