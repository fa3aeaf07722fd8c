// The pages of one answer, all from the same revision.

import { gradually } from "../lib/ui.js";

const says = ({ segments }, name) => segments.some(({ ref }) => ref === `reply:${name}`);

/** Each page has other values or rows. */
export const hasPagedRows = (envelope) => says(envelope, "paged");

/** Each page has the whole answer, with other citations and steps of its proof. */
export const hasPagedCitations = (envelope) => says(envelope, "paged_citations");

/**
 * `shown` is the envelope at `offset`, and `send(changes)` asks for it again with those changes.
 * `rows()` gives, in turn, the pages that hold all of its rows.
 */
export function pagesOf(shown, offset, send) {
  const known = new Map([[offset, shown]]);
  async function at(offset) {
    if (!known.has(offset)) {
      // The present is quicker to read than a revision, and is nearly always the same one.
      const page = await send({ offset }).catch(() => null);
      const isSame = page?.revision === shown.revision;
      known.set(offset, isSame ? page : await send({ offset, as_of: shown.revision }));
    }
    return known.get(offset);
  }
  async function* all() {
    for (let next = 0; next != null; next = known.get(next).next_offset) yield await at(next);
  }
  return {
    shown,
    rows: () => (hasPagedRows(shown) ? all() : [shown]),
    after: (page) => at(page.next_offset),
  };
}

/** What `itemsOf` finds in each page of the citations. A page is fetched when its items are wanted. */
export function acrossPages(list, pages, itemsOf, draw, label) {
  let page = pages.shown;
  const isLast = () => !hasPagedCitations(page) || page.next_offset == null;
  const following = async () => itemsOf((page = await pages.after(page)));
  return gradually(list, itemsOf(page), draw, { label, isLast, following });
}
