// Numbers as the game takes them, in every language: a point, and no grouping.

export function decimal(value: number, places: number): string {
  return String(Number(value.toFixed(places)));
}

export function coordinates(values: (number | null)[], places: number): string {
  return values.map((value) => (value === null ? "–" : decimal(value, places))).join(", ");
}

/** Three significant digits, so that a small miss is not shown as none. */
export function missText(miss: number): string {
  return miss < 1e-7
    ? "0"
    : decimal(miss, Math.min(7, Math.max(2, 2 - Math.floor(Math.log10(miss)))));
}
