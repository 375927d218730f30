import { json, persistently } from "../core/api.js";
import { h } from "../core/dom.js";
import { gameNamed } from "../core/games.js";
import { listed, text } from "../core/language.js";
import { asProblem, explain } from "../core/problems.js";
import { Task } from "../core/task.js";
import { isTaken } from "../table/players.js";
import { acceptInvitation, forgetSeat, heldSeat, latestTable } from "../table/seats.js";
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
    try {
      const latest = held && (await latestTable(held));
      if (latest) return closed || location.replace(`#/table/${latest}`);
    } catch (error) {
      if (asProblem(error).code !== "seat_freed") throw error;
      forgetSeat(id);
    }
    invitation = await json("GET", `tables/${id}/invitation`, { token: invite });
  }

  task.run(
    () => persistently(follow, () => !closed),
    (error) => (problem = asProblem(error)),
  );

  function content() {
    if (problem) return deadEnd(explain(problem));
    if (!invitation) return waiting();
    const watch = h("a.button", { href: `#/watch/${id}/${invite}` }, icon("screen"), text.join.watch);
    if (!invitation.open) return deadEnd(text.join.closed, watch);
    const { game, seats } = invitation;
    const people = seats.filter(isTaken).map(({ name, seat }) => name || text.table.seat(seat + 1));
    return form(
      "form.panel.narrow",
      () => task.run(() => acceptInvitation(id, invite, () => !closed)),
      h("img.banner", { class: game, src: `pictures/${game}.svg`, alt: "", width: 400, height: 240 }),
      h("p.lead", null, text.join.invited(listed(people), people.length, gameNamed(game).text().name)),
      nameField(),
      h("button.button.primary.big", { "aria-busy": task.busy }, icon("chair"), text.join.sit),
      watch,
    );
  }

  return { draw: () => page({ title: text.join.title }, content()), close: () => (closed = true) };
}
