// What a user can type or choose.

export type Options = [value: string, label: string][];

export interface Field {
  name: string;
  kind: "line" | "text" | "menu" | "segments" | "tick" | "file";
  label: string;
  hint?: string;
  placeholder?: string;
  options?: Options;
  isNarrow?: boolean;
  /** It takes a point, so a line pasted from the game replaces what it holds. */
  isPlace?: boolean;
  /** Where the manual's list of words explains it. */
  word?: string;
}

export function line(name: string, label: string, more: Partial<Field> = {}): Field {
  return { name, kind: "line", label, ...more };
}

export function narrow(name: string, label: string, more: Partial<Field> = {}): Field {
  return line(name, label, { isNarrow: true, ...more });
}

export function place(name: string, label: string, more: Partial<Field> = {}): Field {
  return line(name, label, { placeholder: "X, Y, Z", isPlace: true, ...more });
}

export function menu(
  name: string,
  label: string,
  options: Options,
  more: Partial<Field> = {},
): Field {
  return { name, kind: "menu", label, options, isNarrow: true, ...more };
}

export function only(applies: boolean, ...fields: Field[]): Field[] {
  return applies ? fields : [];
}
