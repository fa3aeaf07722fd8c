// Quotes: marked in their text, and cited under a claim.

import { pageOf } from "./api.js";
import { h } from "./dom.js";
import { apart } from "./format.js";
import { folded } from "./ui.js";

/**
 * `text` as nodes, with `mark(piece, ranges)` for each piece that some of `ranges` cover.
 * Offsets count code points, as the server's do, and the text begins at `base`.
 */
export function marked(text, base, ranges, mark) {
  const points = Array.from(text);
  const end = base + points.length;
  const inside = ranges.filter((range) => range.start < end && range.end > base);
  const edges = inside.flatMap((range) => [Math.max(range.start, base), Math.min(range.end, end)]);
  const cuts = [...new Set([base, end, ...edges])].sort((one, other) => one - other);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const piece = subdued(points.slice(from - base, to - base).join(""));
    const covering = inside.filter((range) => range.start <= from && range.end >= to);
    return covering.length ? mark(piece, covering) : piece;
  });
}

/** Every character is shown, but the addresses of Markdown's links are kept out of the reader's way. */
export function subdued(text) {
  return text
    .split(/(?<=\])(\([^\s()]+\))/)
    .map((piece, index) => (index % 2 ? h("span.syntax", piece) : piece));
}

function sourceTitle(id, sources = []) {
  return sources.find((source) => source.id === id)?.title ?? id;
}

/** Each piece of a claim's evidence. Only what is approved has a page to link to. */
export function evidence(claim, sources, { linked = true, most = 3 } = {}) {
  const distinct = new Map(
    claim.evidence.map((quote) => [`${quote.source_id} ${quote.locator} ${quote.quote}`, quote]),
  );
  const lines = [...distinct.values()].map((quote) => {
    const place = apart([sourceTitle(quote.source_id, sources), quote.locator], ", ");
    const cite = linked ? h("a", { href: pageOf.quote(claim.id, quote) }, place) : place;
    return h("p.evidence", quote.quote && h("q", subdued(quote.quote)), " ", h("cite", cite));
  });
  return folded(lines, most);
}

/** An approved statement, with where it stands. */
export function passage(statement, sources) {
  const [quote] = statement.evidence;
  const place = apart([...new Set([sourceTitle(quote.source_id, sources), ...statement.headings])], " › ");
  return h(
    "li",
    h("a.small", { href: pageOf.quote(statement.id, quote) }, place),
    h("p.prose.clamped", subdued(statement.text)),
  );
}
