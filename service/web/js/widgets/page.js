import { h } from "../core/dom.js";
import { switchLanguage, text } from "../core/language.js";
import { icon } from "./icons.js";

/** @import { Content } from "../core/dom.js" */
/** @import { IconName } from "./icons.js" */

export function languageSwitch() {
  const { tag, name } = text.common.otherLanguage;
  return h(
    "button.round.language",
    { lang: tag, "aria-label": `${tag.toUpperCase()}, ${name}`, title: name, onclick: switchLanguage },
    tag.toUpperCase(),
  );
}

/**
 * A bar with the way back and the title, then the screen's own content.
 * @param {{ title: string, back?: string, subtitle?: Content, actions?: Content, look?: string }} frame
 * @param {...Content} content
 */
export function page({ title, back = "#/", subtitle, actions, look }, ...content) {
  const [label, picture] =
    back === "#/" ? [text.common.home, icon("home")] : [text.common.back, icon("back")];
  return h(
    "div.page",
    { class: look },
    h(
      "header.bar",
      null,
      h("a.round", { href: back, "aria-label": label, title: label }, picture),
      h("div.heading", null, h("h1", { tabindex: -1 }, title), subtitle && h("p", null, subtitle)),
      h("div.bar-actions", null, actions, languageSwitch()),
    ),
    h("main", null, ...content),
  );
}

/** @param {string} [message] */
export function waiting(message = text.common.loading) {
  return h(
    "p.waiting",
    { role: "status" },
    h("span.dots", { "aria-hidden": true }, h("i"), h("i"), h("i")),
    message,
  );
}

/**
 * @param {string} message
 * @param {Content} [offer]
 */
export function deadEnd(message, offer) {
  return h(
    "section.panel.narrow.centred",
    null,
    h("img.emblem", { src: "pictures/logo.svg", alt: "" }),
    h("p.lead", null, message),
    offer,
    h("a.button.primary", { href: "#/" }, icon("home"), text.common.home),
  );
}

/**
 * @param {string} href
 * @param {IconName} picture
 * @param {string} title
 * @param {string} pitch
 */
export function linkTile(href, picture, title, pitch) {
  return h(
    "a.extra",
    { href },
    icon(picture),
    h("span", null, h("strong", null, title), h("small", null, pitch)),
    icon("next"),
  );
}
