// Opening the projector's page. It gets a key of its own, which is good for nothing else.

import { recall, remember } from "../memory.js";

/** @import { Desk } from "../desk.js" */

/** @param {Desk} desk */
export async function newProjectorLink(desk) {
  const { classroom } = desk;
  const { key, link } = await desk.tell("classroom.projector");
  remember({ projectors: { ...recall().projectors, [classroom]: key } });
  return { key, link };
}

/**
 * A new key would turn off a projector that is running, so the last one is used while it works.
 * @param {Desk} desk
 */
export async function openProjector(desk) {
  const last = recall().projectors?.[desk.classroom];
  const key = last && (await stillWorks(desk, last)) ? last : (await newProjectorLink(desk)).key;
  // Without an opener, the new tab gets no copy of this one's storage, which holds the teacher's key.
  open(`projector#${new URLSearchParams({ key })}`, "_blank", "noopener");
}

/**
 * @param {Desk} desk
 * @param {string} key
 */
async function stillWorks(desk, key) {
  try {
    await desk.read("projector.show", { key });
  } catch {
    return false;
  }
  await desk.read("screen.hide", { screen: "projector" });
  return true;
}
