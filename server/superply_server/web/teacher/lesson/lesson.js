// The page that a lesson is run from: the code, pairing, the wall, and the orders for the whole class.

import { h } from "../../base/dom.js";
import { action, note } from "../frame/controls.js";
import { part, together } from "../frame/drawing.js";
import { drawEntrance } from "./entrance.js";
import { drawOrders } from "./orders.js";
import { pairingPart } from "./pairing.js";
import { peoplePart } from "./people.js";
import { wallPart } from "./wall.js";

/** @import { Desk } from "../desk.js" */

/** @param {Desk} desk */
export function lessonPage(desk) {
  // Not whether the wall has games: unfinished homework must not push the code aside.
  const playing = () => desk.students.some(({ status }) => status === "playing");
  const page = together(
    "lesson",
    part("orders", () => desk.room.lesson && drawOrders(desk, desk.room.lesson, playing())),
    part("way-in panel", () => (desk.room.lesson ? drawEntrance(desk.room.lesson) : drawNoLesson(desk))),
    pairingPart(desk),
    wallPart(desk),
    peoplePart(desk),
  );
  const update = () => {
    const stage = desk.room.lesson ? (playing() ? "playing" : "gathering") : "none";
    page.element.dataset.stage = stage;
    page.update();
  };
  return { ...page, update };
}

/** @param {Desk} desk */
function drawNoLesson(desk) {
  return h(
    "div",
    { class: "no-lesson stack" },
    h("h2", {}, "No lesson is going on"),
    note("Each lesson has a new code. The roster and its records stay."),
    action("Begin a lesson", () => desk.tell("classroom.begin"), { class: "primary go" }),
  );
}
