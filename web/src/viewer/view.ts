// A cannon in 3D, with a slider for its layers and a step through its shot.
import { button, element, present } from "../dom";
import type { Vector } from "../library";
import { blockText } from "../names";
import { t } from "../words";
import { type Block, bounds } from "./blocks";
import type { Stage } from "./contract";
import { compass, shotControls, slider } from "./controls";
import { loadStage, WatchedElement } from "./loading";
import { type ShotReplay, timelineOf } from "./timeline";

export type { Block, ShotReplay };

export interface ViewOptions {
  replay?: ShotReplay;
  /** The cells to change. They need not hold a block. */
  marked?: Vector[];
}

const TURN = Math.PI / 12;
const CLOSER = 0.8;
const MOVES: Record<string, Parameters<Stage["move"]>> = {
  ArrowLeft: [TURN, 0, 1],
  ArrowRight: [-TURN, 0, 1],
  ArrowUp: [0, -TURN, 1],
  ArrowDown: [0, TURN, 1],
  "+": [0, 0, CLOSER],
  "=": [0, 0, CLOSER],
  "-": [0, 0, 1 / CLOSER],
};

function newCanvas(count: number, move: Stage["move"]): HTMLCanvasElement {
  const canvas = element("canvas", {
    tabindex: "0",
    role: "application",
    "aria-label": t("The cannon in 3D, {0} blocks. Arrow keys turn it, and + and - zoom.", count),
  });
  canvas.addEventListener("keydown", (event) => {
    const wanted = MOVES[event.key];
    if (!wanted || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...wanted);
  });
  return canvas;
}

/** `blocks` are a scene's. One without `boxes` is drawn whole, unless it has a shape of our own. */
export function cannonView(blocks: Block[], options: ViewOptions = {}): HTMLElement {
  const { replay, marked = [] } = options;
  const timeline = timelineOf(blocks, replay);
  const cells = blocks.map(({ at }) => at);
  const [[, bottom], [, top]] = bounds(cells);
  let stage: Stage | undefined;
  let layer = top;
  let tick = 0;
  const show = (): void => {
    if (!stage) return;
    const frame = timeline.frame(tick);
    stage.show({
      ...frame,
      blocks: frame.blocks.filter(({ at }) => layer === top || at[1] <= layer),
    });
  };

  const { rose, turn } = compass();
  const screen = element("div", { class: "screen" }, rose);
  const advice = t("Drag to turn it, and click or tap a block for its name.");
  const caption = element("p", { class: "hint", role: "status" }, advice);
  const onPick = (picked?: Block): void => {
    caption.textContent = picked?.block
      ? `${blockText(picked.block)}: ${picked.at.map(Math.floor).join(" ")}`
      : advice;
  };
  const picture = element(
    "div",
    { class: "drawing" },
    screen,
    caption,
    element(
      "div",
      { class: "buttons" },
      button("+", () => stage?.move(0, 0, CLOSER), { "aria-label": t("Zoom in") }),
      button("−", () => stage?.move(0, 0, 1 / CLOSER), { "aria-label": t("Zoom out") }),
      button(t("Whole cannon"), () => stage?.look("cannon")),
      timeline.path.length > 1 && button(t("Whole flight"), () => stage?.look("flight")),
    ),
    top > bottom &&
      slider(t("Top layer"), [bottom, top, top], (value) => {
        layer = value;
        show();
        return `Y = ${layer}`;
      }).row,
  );

  const view = new WatchedElement();
  const giveUp = (reason: string): void => {
    picture.replaceWith(element("p", { class: "hint" }, reason));
    view.onSeen = () => {};
    view.dataset.state = "unavailable";
  };
  view.onSeen = async () => {
    const makeStage = await loadStage();
    if (stage || !view.isConnected) return;
    if (!makeStage) return giveUp(t("The 3D view needs viewer.js beside this page."));
    const canvas = newCanvas(blocks.length, (...move) => stage?.move(...move));
    screen.replaceChildren(canvas, rose);
    try {
      stage = makeStage({ canvas, cells, marked, path: timeline.path, onTurn: turn, onPick });
    } catch {
      return giveUp(
        t("The 3D view needs WebGL, which this browser has not got or has turned off."),
      );
    }
    stage.look("cannon");
    show();
    view.dataset.state = "shown";
  };
  view.onGone = () => {
    stage?.dispose();
    if (stage) delete view.dataset.state;
    stage = undefined;
  };
  const places = marked.map((cell) => cell.join(" ")).join("; ");
  view.append(
    ...present([
      picture,
      places !== "" && element("p", { class: "marked" }, t("Blocks to change: {0}", places)),
      timeline.lastTick > 0 &&
        shotControls(timeline, (value) => {
          tick = value;
          show();
        }),
    ]),
  );
  return view;
}
