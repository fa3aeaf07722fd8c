// Quotes, cited under a claim or listed with their place.

import { pageOf } from "./api.js";
import { h } from "./dom.js";
import { apart, sourceName } from "./format.js";
import { formatted } from "./markup.js";
import { folded } from "./ui.js";

function sourceTitle(id, sources = []) {
  return sources.find((source) => source.id === id)?.title ?? sourceName(id);
}

export const quoted = (quote) => quote.quote && h("q", formatted(quote.quote, quote));

/** Each piece of a claim's evidence. Only what is approved has a page to link to. */
export function evidence(claim, sources, { linked = true, most = 3 } = {}) {
  const distinct = new Map(
    claim.evidence.map((quote) => [`${quote.source_id} ${quote.locator} ${quote.quote}`, quote]),
  );
  const lines = [...distinct.values()].map((quote) => {
    const place = apart([sourceTitle(quote.source_id, sources), quote.locator], ", ");
    const cite = linked ? h("a", { href: pageOf.quote(claim.id, quote) }, place) : place;
    return h("p.evidence", quoted(quote), " ", h("cite", cite));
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
    h("div.prose.clipped", formatted(statement.text, quote, { blocks: true })),
  );
}
