// A practice board, dealt from what the class or a few students have been missing.

import { announce } from "../frame/messages.js";
import { go } from "../frame/places.js";
import { chooseGame } from "./chooser.js";
import { openActivity } from "./homework.js";
import { asRequest, BOARD_GAME, setClassGame, titled } from "./wishes.js";

/** @import { Desk } from "../desk.js" */
/** @import { Wish } from "../shapes.js" */

/**
 * @param {Desk} desk
 * @param {string[]} [students] By default the whole class.
 */
export async function makePracticeBoard(desk, students) {
  const { classroom } = desk;
  const { options } = await desk.read("classroom.practice", { classroom, students });
  const whom = students ? desk.namesOf(students) : "the class";

  /** @param {Wish} wish */
  const useInClass = (wish) => {
    setClassGame(desk, wish);
    go({ class: classroom });
  };
  /** @param {Wish} wish */
  const startNow = async (wish) => {
    const how = { by: "hand", groups: [students], keep_pairing: "as-before" };
    await desk.tell("classroom.pair", { ...asRequest(wish), ...how });
    go({ class: classroom });
    announce(`Started for ${whom}.`);
  };
  /** @param {Wish} wish */
  const setAsHomework = async (wish) => {
    await openActivity(desk, wish);
    go({ class: classroom, page: "homework" });
  };
  const uses = {
    [students ? "Start it for them" : "Play it in class"]: students ? startNow : useInClass,
    "Open for free play and homework": setAsHomework,
  };
  chooseGame(desk, titled(desk, { game: BOARD_GAME, options }), uses, `Practice board for ${whom}`);
}
