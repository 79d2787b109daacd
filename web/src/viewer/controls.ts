// The sliders, buttons and compass round the 3D view.
import { button, element } from "../dom";
import { t } from "../words";
import type { Timeline } from "./timeline";

const MILLISECONDS_A_TICK = 100;

/** `onChange` returns the value in words. */
export function slider(
  label: string,
  [min, max, start]: [min: number, max: number, start: number],
  onChange: (value: number) => string,
): { row: HTMLElement; set(value: number): void } {
  const input = element("input", { type: "range", min: String(min), max: String(max) });
  const reading = element("span", { class: "reading", "aria-hidden": "true" });
  const set = (value: number): void => {
    input.value = String(value);
    reading.textContent = onChange(value);
    input.setAttribute("aria-valuetext", reading.textContent);
  };
  input.addEventListener("input", () => set(input.valueAsNumber));
  set(start);
  const row = element("label", { class: "slider" }, element("span", {}, label), input, reading);
  return { row, set };
}

/** Steps through the shot, or plays it at half speed. */
export function shotControls(timeline: Timeline, onTick: (tick: number) => void): HTMLElement {
  const { lastTick, highlights } = timeline;
  const words = element("p", { class: "happening", role: "status" });
  let tick = 0;
  let timer: number | undefined;
  const { row, set } = slider(t("Game tick"), [0, lastTick, 0], (value) => {
    tick = value;
    words.textContent = timeline.words(tick).join(" ");
    onTick(tick);
    return `${tick} / ${lastTick}`;
  });
  const play = button(t("Play"), () => (timer === undefined ? start() : stop()));
  const stop = (): void => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = t("Play");
    words.removeAttribute("aria-live");
  };
  const start = (): void => {
    // A screen reader could not keep up.
    words.setAttribute("aria-live", "off");
    play.textContent = t("Pause");
    if (tick === lastTick) set(0);
    timer = setInterval(
      () => (tick < lastTick && play.isConnected ? set(tick + 1) : stop()),
      MILLISECONDS_A_TICK,
    );
  };
  const jump = (to: number): void => {
    stop();
    set(to);
  };
  row.addEventListener("input", stop);
  const buttons = element(
    "div",
    { class: "buttons" },
    play,
    button(t("Previous event"), () => jump(highlights.filter((at) => at < tick).at(-1) ?? 0)),
    button(t("Next event"), () => jump(highlights.find((at) => at > tick) ?? lastTick)),
  );
  return element("div", { class: "shot-controls" }, row, buttons, words);
}

export function compass(): { rose: HTMLElement; turn(north: number): void } {
  const points = [t("N"), t("E"), t("S"), t("W")].map((letter) => element("span", {}, letter));
  const turn = (north: number): void => {
    for (const [i, point] of points.entries()) {
      const angle = north + (i * Math.PI) / 2;
      point.style.translate = `${19 * Math.sin(angle)}px ${-19 * Math.cos(angle)}px`;
    }
  };
  turn(0);
  return { rose: element("div", { class: "compass", "aria-hidden": "true" }, ...points), turn };
}
