import { h } from "../../core/dom.js";
import { gameNamed } from "../../core/games.js";
import { locale } from "../../core/language.js";
import { Task } from "../../core/task.js";
import { preferencesFor, tableRequest } from "../../table/preferences.js";
import { tableFields } from "../../table/table-fields.js";
import { bound, form, textField } from "../../widgets/fields.js";
import { icon } from "../../widgets/icons.js";
import { linkTile, page } from "../../widgets/page.js";
import { makeClass, ownClasses } from "./own-classes.js";
import { classText } from "./text.js";

/** @returns {import("../../core/types.js").Screen} */
export function newClassScreen() {
  const game = gameNamed("diego");
  const making = new Task();
  let name = "";

  function make() {
    const request = tableRequest(game, { ...preferencesFor(game), bots: [] }, true);
    making.run(() => makeClass({ ...request, name, locale }));
  }

  function draw() {
    const words = classText();
    const earlier = ownClasses().map((own) =>
      linkTile(`#/class/${own.id}`, "friends", own.name || words.unnamed, words.seeResults),
    );
    return page(
      { title: words.title },
      earlier.length > 0 && h("nav.extras.narrow", { "aria-label": words.yourClasses }, earlier),
      form(
        "form.panel.narrow",
        make,
        h("p", null, words.howItWorks),
        textField(words.className, { ...bound(name, (typed) => (name = typed)), maxlength: 20 }),
        tableFields(game),
        h("button.button.primary.big", { "aria-busy": making.busy }, icon("friends"), words.make),
      ),
    );
  }

  return { draw };
}
