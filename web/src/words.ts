// The page's language. Its wordings are those of po/, which the command uses too.
import { wordings } from "assets";
import { gunzip, gzippedBytes } from "./packed";

export type Language = "en" | "ja" | "zh";

/** Each under its own name, which a reader finds whatever the page speaks now. */
export const LANGUAGES: [code: Language, name: string][] = [
  ["en", "English"],
  ["ja", "日本語"],
  ["zh", "简体中文"],
];

let catalogues: Partial<Record<Language, Record<string, string>>> = {};

/** Until this is done, every text is in English. */
export async function loadWordings(): Promise<void> {
  catalogues = await gunzip(gzippedBytes(wordings)).json();
}

const STORAGE_KEY = "tntsolve-language";

/** Storage is refused in some private windows, and the choice then lasts until a reload. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function isLanguage(code: string | undefined): code is Language {
  return LANGUAGES.some(([known]) => known === code);
}

/** Script and region are ignored: readers of Traditional Chinese get Simplified, not English. */
function preferredLanguage(): Language {
  const wishes = [withStorage((storage) => storage.getItem(STORAGE_KEY)), ...navigator.languages];
  const codes = wishes.map((wish) => wish?.split("-")[0]);
  return codes.find(isLanguage) ?? "en";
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
  return catalogues[language] ?? {};
}

/** The pattern in the page's language, with {0}, {1}, ... filled in. */
export function t(english: string, ...values: (string | number)[]): string {
  const pattern = currentCatalogue()[english] ?? english;
  return pattern.replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]));
}
