import { json, persistently } from "../core/api.js";
import { h } from "../core/dom.js";
import { gameNamed } from "../core/games.js";
import { listed, text } from "../core/language.js";
import { asProblem, explain } from "../core/problems.js";
import { Task } from "../core/task.js";
import { acceptInvitation, heldSeat, latestTable } from "../table/seats.js";
import { form, nameField } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { deadEnd, page, waiting } from "../widgets/page.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Invitation, Screen } from "../core/types.js" */

/**
 * Where an invite link leads.
 * @param {string} id
 * @param {string} invite
 * @returns {Screen}
 */
export function joinScreen(id, invite) {
  const task = new Task();
  /** @type {Invitation | undefined} */
  let invitation;
  /** @type {Problem | undefined} */
  let problem;
  let closed = false;

  async function follow() {
    const held = heldSeat(id);
    if (!held) invitation = await json("GET", `tables/${id}/invitation`, { token: invite });
    else {
      const latest = await latestTable(held);
      if (!closed) location.replace(`#/table/${latest}`);
    }
  }

  task.run(
    () => persistently(follow, () => !closed),
    (error) => (problem = asProblem(error)),
  );

  function content() {
    if (problem) return deadEnd(explain(problem));
    if (!invitation) return waiting();
    if (!invitation.open) return deadEnd(text.join.closed);
    const { game, seats } = invitation;
    const people = seats
      .filter(({ kind }) => kind === "person")
      .map(({ name, seat }) => name || text.table.seat(seat + 1));
    return form(
      "form.panel.narrow",
      () => task.run(() => acceptInvitation(id, invite)),
      h("img.banner", { class: game, src: `pictures/${game}.svg`, alt: "", width: 400, height: 240 }),
      h("p.lead", null, text.join.invited(listed(people), people.length, gameNamed(game).text().name)),
      nameField(),
      h("button.button.primary.big", { "aria-busy": task.busy }, icon("chair"), text.join.sit),
    );
  }

  return { draw: () => page({ title: text.join.title }, content()), close: () => (closed = true) };
}
