import { locale } from "../../core/language.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

export function dekalkoText() {
  return { en, fr }[locale];
}
