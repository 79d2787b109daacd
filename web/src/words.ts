// The page's language. Its wordings are those of po/, which the command uses too.
import { japanese } from "assets";

export type Language = "en" | "ja";

const STORAGE_KEY = "tntsolve-language";

/** Storage is refused in some private windows, and the choice then lasts until a reload. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function preferredLanguage(): Language {
  const wishes = [withStorage((storage) => storage.getItem(STORAGE_KEY)), ...navigator.languages];
  const known = wishes.find((wish) => /^(en|ja)\b/.test(wish ?? ""));
  return known?.startsWith("ja") ? "ja" : "en";
}

let language = preferredLanguage();

export function currentLanguage(): Language {
  return language;
}

export function chooseLanguage(chosen: Language): void {
  language = chosen;
  withStorage((storage) => storage.setItem(STORAGE_KEY, chosen));
}

export function currentCatalogue(): Record<string, string> {
  return language === "ja" ? japanese : {};
}

/** The pattern in the page's language, with {0}, {1}, ... filled in. */
export function t(english: string, ...values: (string | number)[]): string {
  const pattern = currentCatalogue()[english] ?? english;
  return pattern.replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]));
}
