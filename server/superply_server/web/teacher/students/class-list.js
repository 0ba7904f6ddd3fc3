// A class list on its way in: pasted or uploaded, and shown as the server reads it before anything is saved.

import { h } from "../../base/dom.js";
import { counted, note, row, sheet } from "../frame/controls.js";
import { Answer } from "../frame/drawing.js";
import { fileButton } from "../frame/files.js";

/** @import { Json } from "../../link/protocol.js" */
/** @import { Desk } from "../desk.js" */

/**
 * @typedef {object} Seen
 * @property {{first: string, last: string, id?: string, group?: string, short: string, new: boolean}[]} students
 * @property {{row: number, text: string, reason: string}[]} left_out
 * @property {string[]} warnings
 * @property {string[]} missing
 */

const TYPING_MS = 350;

export class ClassList {
  /** @type {Answer<Seen>} */
  preview;
  #desk;
  /** @type {Json | undefined} */
  #upload;
  #typing = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.preview = new Answer(() => this.#read());
  }

  get empty() {
    return !this.#upload;
  }

  /** What to save, read afresh, since the preview may be a keystroke behind. */
  async students() {
    const seen = /** @type {Seen | undefined} */ (await this.#read());
    return seen?.students.map(({ first, last, id, group }) => ({ first, last, id, group }));
  }

  draw() {
    const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
      this.#take(target.value.trim() ? { text: target.value } : undefined, TYPING_MS);
    const filename = this.#upload?.filename;
    return h(
      "div",
      { class: "class-list stack" },
      h("label", { class: "field" }, "Paste names, one on each line", h("textarea", { rows: 3, oninput })),
      h(
        "div",
        { class: "buttons" },
        fileButton("Or choose a file", (upload) => this.#take(upload, 0)),
        note(filename ?? ".csv, .xlsx, .xls or .ods, as your school’s system exports it"),
      ),
      this.#upload && this.preview.draw((seen) => drawPreview(seen, Boolean(this.#desk.classroom))),
    );
  }

  /**
   * @param {Json | undefined} upload
   * @param {number} wait
   */
  #take(upload, wait) {
    this.#upload = upload;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.preview.reload(), wait);
  }

  async #read() {
    const classroom = this.#desk.classroom || undefined;
    return this.#upload && this.#desk.read("roster.preview", { ...this.#upload, classroom });
  }
}

/**
 * @param {Seen} seen
 * @param {boolean} comparing
 */
function drawPreview({ students, left_out, warnings }, comparing) {
  const fresh = students.filter((student) => student.new).length;
  const known = comparing && `: ${fresh} new, ${students.length - fresh} already in the class`;
  const rows = students.map(({ first, last, short, id, group, new: isNew }, at) =>
    row(at, [first, comparing && isNew && h("span", { class: "flag good" }, "new")], last, short, id, group),
  );
  return h(
    "div",
    { class: "preview stack" },
    h("h3", { "aria-live": "polite" }, counted(students.length, "student"), known),
    warnings.map((warning) => h("p", { class: "warning" }, warning)),
    sheet("Students in the list", ["First name", "Last name", "Classmates see", "ID", "Group"], rows),
    left_out.length > 0 && [
      h("h3", {}, `${counted(left_out.length, "row")} left out`),
      sheet(
        "Rows left out",
        ["Row", "Text", "Why"],
        left_out.map((each, at) => row(at, each.row, each.text, each.reason)),
      ),
    ],
  );
}
