// What a teacher tells the whole class at once: pause, finish, lock, end.

import { button, h } from "../../base/dom.js";
import { drawCountdown } from "../../table/countdown.js";
import { action, counted, form, linkToCopy, note, textField, toggle } from "../frame/controls.js";
import { confirmFirst, openDialog } from "../frame/dialogs.js";
import { part } from "../frame/drawing.js";
import { drawEntrance } from "./entrance.js";
import { openProjector } from "./projector.js";

/** @import { Desk } from "../desk.js" */
/** @import { Lesson } from "../shapes.js" */

const USUAL_MINUTES = [1, 2, 5, 10];

/**
 * @param {Desk} desk
 * @param {Lesson} lesson
 * @param {boolean} playing
 */
export function drawOrders(desk, lesson, playing) {
  const { paused, locked } = lesson;
  const pause = action(
    paused ? "Resume" : "Pause everyone",
    () => desk.tell("classroom.pause", { paused: !paused }),
    {
      class: ["pause", paused ? "primary" : playing && "sunny"],
      "data-key": "pause",
    },
  );
  const end = () =>
    confirmFirst(
      "End the lesson?",
      "Unfinished games go to whoever leads. Everyone is signed out, and the code stops working. Records stay.",
      "End the lesson",
      () => desk.tell("classroom.end"),
    );
  return [
    pause,
    h("b", { class: "paused", role: "status" }, paused && "Everyone is paused"),
    drawFinishing(desk, lesson, playing),
    h("span", { class: "gap" }),
    toggle("Lock the room", locked, (on) => desk.tell("classroom.set", { locked: on })),
    button("Share the link", () => openWayIn(desk)),
    action("Projector", () => openProjector(desk)),
    button("End the lesson…", end),
  ];
}

/**
 * @param {Desk} desk
 * @param {Lesson} lesson
 * @param {boolean} playing
 */
function drawFinishing(desk, { finish_at, finish_in }, playing) {
  const now = desk.link.now();
  const left = finish_in ?? (finish_at ?? 0) - now;
  if (left <= 0) return playing && button("Finish in…", () => openFinishing(desk));
  const clock = finish_at ? drawCountdown(finish_at, now) : `about ${Math.ceil(left / 60_000)} min`;
  return h(
    "span",
    { class: "finishing" },
    h("b", {}, "Finishing in ", clock),
    action("Call it off", () => desk.tell("classroom.finish"), { class: "quiet" }),
  );
}

/** @param {Desk} desk */
function openFinishing(desk) {
  const typed = { minutes: "" };
  openDialog("Finish every game", (close) => {
    /** @param {number} minutes */
    const finish = (minutes) => desk.tell("classroom.finish", { seconds: minutes * 60 }).then(close);
    return part("stack", () => [
      note("Students see the countdown. When it runs out, whoever leads a game wins it."),
      h(
        "div",
        { class: "buttons" },
        USUAL_MINUTES.map((minutes) => action(counted(minutes, "minute"), () => finish(minutes))),
        action("Now", () => finish(0)),
      ),
      form(
        "beside",
        () => finish(Number(typed.minutes)),
        textField("Or minutes", typed, "minutes", {
          type: "number",
          min: 1,
          max: 240,
          required: true,
        }),
        h("button", {}, "Start"),
      ),
    ]);
  });
}

/** @param {Desk} desk */
function openWayIn(desk) {
  const draw = () => {
    const { lesson } = desk.room;
    if (!lesson) return note("The lesson is over.");
    return [drawEntrance(lesson), linkToCopy("This link carries the code", lesson.link)];
  };
  openDialog("How students join", () => part("stack", draw), "roomy");
}
