import { locale } from "../../core/language.js";
import { en } from "./en.js";
import { fr } from "./fr.js";

export function diegoText() {
  return { en, fr }[locale];
}
