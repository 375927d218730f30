/** The classes that this browser holds the teacher's token of. */

import { json } from "../../core/api.js";
import { recall, remember } from "../../core/storage.js";

/** @typedef {{ id: string, token: string, name: string }} OwnClass */

/** @returns {OwnClass[]} The latest first. */
export function ownClasses() {
  return recall("classes").filter((own) => own?.id && own.token);
}

/** @param {OwnClass} own */
export function keepClass({ id, token, name }) {
  remember("classes", [{ id, token, name }, ...ownClasses().filter((other) => other.id !== id)]);
}

/** @param {string} id */
export function forgetClass(id) {
  remember(
    "classes",
    ownClasses().filter((own) => own.id !== id),
  );
}

/** @param {object} body */
export async function makeClass(body) {
  const made = await json("POST", "classes", { body });
  keepClass(made);
  location.hash = `#/class/${made.id}`;
}
