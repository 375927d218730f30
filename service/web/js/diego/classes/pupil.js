import { json, persistently } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { asProblem, explain } from "../../core/problems.js";
import { Task } from "../../core/task.js";
import { heldSeats, latestTable, sitDown, updateSeat } from "../../table/seats.js";
import { bound, form, textField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { deadEnd, page, waiting } from "../../widgets/page.js";
import { classText } from "./text.js";

/** @import { Problem } from "../../core/api.js" */
/** @import { HeldSeat } from "../../core/storage.js" */

/**
 * Where the pupils' link leads. The name starts blank, since a tablet goes from hand to hand.
 * @param {string} id
 * @param {string} invite
 * @returns {import("../../core/types.js").Screen}
 */
export function pupilScreen(id, invite) {
  const task = new Task();
  /** @type {{ name: string } | undefined} */
  let invitation;
  /** @type {Problem | undefined} */
  let problem;
  let name = "";
  let closed = false;

  const ask = async () => (invitation = await json("GET", `classes/${id}/invitation`, { token: invite }));
  task.run(
    () => persistently(ask, () => !closed),
    (error) => (problem = asProblem(error)),
  );

  async function join() {
    const seating = await json("POST", `classes/${id}/pupils`, { token: invite, body: { name } });
    sitDown(seating);
    updateSeat(seating.table.id, { joined: { group: id, name: name.trim() } });
  }

  /** @param {HeldSeat} held */
  function wayBack(held) {
    if (held.joined?.group !== id) return null;
    const onclick = () => task.run(async () => (location.hash = `#/table/${await latestTable(held)}`));
    return h(
      "button.button",
      { type: "button", onclick },
      icon("again"),
      classText().goOnAs(held.joined.name),
    );
  }

  function content() {
    if (problem) return deadEnd(explain(problem));
    if (!invitation) return waiting();
    const words = classText();
    return form(
      "form.panel.narrow",
      () => task.run(join),
      h("img.banner.diego", { src: "pictures/diego.svg", alt: "", width: 400, height: 240 }),
      textField(words.firstName, {
        ...bound(name, (typed) => (name = typed)),
        required: true,
        pattern: ".*\\S.*",
        maxlength: 20,
        autocapitalize: "words",
        spellcheck: "false",
      }),
      h("button.button.primary.big", { "aria-busy": task.busy }, icon("play"), words.play),
      heldSeats().map(wayBack),
    );
  }

  return {
    draw: () => page({ title: "Diego", subtitle: invitation?.name }, content()),
    close: () => (closed = true),
  };
}
