// What a new version changes: each value or passage as it was, beside what it becomes.

import { h } from "../lib/dom.js";
import { folded } from "../lib/ui.js";
import { correctable, item, section } from "./items.js";

const SHOWN_AT_FIRST = 50;

export function changedItems({ items, complete }, draft, pane) {
  const lines = items.map((change) => line(change, draft, pane));
  return section(
    "Changed",
    items.length,
    folded(lines, SHOWN_AT_FIRST, (some) => h("ul.items", some)),
    !complete && h("p.small.muted", "These are the first. The rest are listed below as added and withdrawn."),
  );
}

/** A link whose address has not changed is shown by its text. */
const withoutAddresses = (text) => text.replace(/\[([^\]\n]*)\]\([^()]*\)/g, "$1");

function line({ before, after, pieces }, draft, pane) {
  const side = (name, kind, tag) =>
    h(
      "div.side",
      h("span.caption", name),
      h(
        "p.prose",
        { dir: "auto" },
        pieces.map((piece) =>
          piece.kind === kind ? h(tag, piece.text) : piece.kind === "same" && withoutAddresses(piece.text),
        ),
      ),
    );
  const sides = h(
    "div.pair",
    { role: "group", "aria-label": after.sentence ?? after.text },
    side("Before", "removed", "del"),
    side("After", "added", "ins"),
  );
  const place = [...(after.headings ?? []), after.evidence[0].locator].join(" › ");
  const element = item(
    draft,
    [...new Set([after.id, before.id])],
    "changed",
    sides,
    h("p.evidence", h("cite", place)),
  );
  if (!after.sentence) return element;
  pane?.tie(after, element);
  return correctable(element, after, draft, element.querySelector(".grow"));
}
