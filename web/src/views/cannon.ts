// The cannon's blocks, in 3D.

import type { Parts } from "../background";
import type { Child } from "../dom";
import type { Change } from "../library";
import { type Block, cannonView, type ShotReplay } from "../viewer/view";
import { t } from "../words";
import { card } from "./pieces";

export function cannonCard(parts: Parts, replay?: ShotReplay, changes: Change[] = []): Child {
  const { blocks = [] } = parts.last<{ blocks?: Block[] }>("scene") ?? {};
  const marked = changes.flatMap((change) => ("at" in change ? [change.at] : []));
  return (
    blocks.length > 0 && card("in-3d", t("The cannon"), cannonView(blocks, { replay, marked }))
  );
}
