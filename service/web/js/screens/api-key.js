import { h } from "../core/dom.js";
import { text } from "../core/language.js";
import { dismiss } from "../core/problems.js";
import { recall, remember } from "../core/storage.js";
import { bound, form, textField } from "../widgets/fields.js";
import { page } from "../widgets/page.js";
import { warning } from "../widgets/verdict.js";

/** @import { Screen } from "../core/types.js" */

/**
 * Shown when the server is guarded by a key.
 * @param {() => void} carryOn
 * @returns {Screen}
 */
export function apiKeyScreen(carryOn) {
  const wasWrong = recall("apiKey") !== "";
  let key = "";
  const submit = () => {
    remember("apiKey", key.trim());
    dismiss();
    carryOn();
  };
  const draw = () =>
    page(
      { title: text.apiKey.title },
      form(
        "form.panel.narrow",
        submit,
        h("p", null, text.apiKey.why),
        wasWrong && warning(text.apiKey.wrong),
        // A header holds nothing but ASCII.
        textField(text.apiKey.key, {
          ...bound(key, (value) => (key = value)),
          type: "password",
          required: true,
          pattern: "[ -~]+",
          "data-focus": true,
        }),
        h("button.button.primary", null, text.common.next),
      ),
    );
  return { draw };
}
