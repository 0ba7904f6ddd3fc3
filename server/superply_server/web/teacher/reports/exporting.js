// Saving a report as a spreadsheet.

import { save } from "../frame/files.js";

/** @import { Json } from "../../link/protocol.js" */
/** @import { Desk } from "../desk.js" */

/**
 * What every request about records has: the classroom, and where the teacher's days begin.
 * @param {Desk} desk
 */
export const recordsOf = (desk) => ({
  classroom: desk.classroom,
  utc_offset: -new Date().getTimezoneOffset(),
});

/**
 * @param {Desk} desk
 * @param {Json} which Any of `format`, `student` and `since`.
 */
export async function exportReport(desk, which) {
  save(await desk.read("classroom.export", { ...recordsOf(desk), ...which }));
}
