// The commits, newest first.

import { get, may, pageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { undo } from "../lib/edits.js";
import { ago, apart, doneBy, person, titleOf } from "../lib/format.js";
import { badge, button, empty, folded, heading, paged } from "../lib/ui.js";
import { browsing } from "./frame.js";

const CHANGES_SHOWN = 4;

export async function history({ signal }) {
  const page = await get("/v1/history", { newest_first: true }, signal);
  return browsing(
    "History",
    heading("History", "Every change but a purge can be undone."),
    page.items.length
      ? paged(h("ol.rows"), page, commit)
      : empty("No commits yet", "Each approved diff is listed here."),
  );
}

export function commit(event) {
  const { diff_id, submitted_by, decided_by, undone_by } = event;
  const title = titleOf(event);
  const people = [
    person(submitted_by) && doneBy("proposed", submitted_by),
    person(decided_by) && doneBy("approved", decided_by),
  ];
  const changed = (claims, sign) =>
    claims
      .filter(({ property }) => !property.startsWith("@"))
      .map((claim) => h(`li.${sign}`, claim.sentence));
  const changes = [...changed(event.withdrawn, "minus"), ...changed(event.added, "plus")];
  const mayUndo = may("contributor") && !undone_by && event.kind !== "purge";
  return h(
    "li",
    h(
      "div.grow",
      may("contributor") ? h("a.title", { href: pageOf.diff(diff_id) }, title) : h("span.title", title),
      h(
        "p.small.muted",
        apart([`revision ${event.revision}`, ago(event.time), ...people, event.reason, event.note]),
      ),
      event.changes.length > 0 &&
        h(
          "ul.headlines",
          event.changes.map((line) => h("li", line)),
        ),
      folded(changes, CHANGES_SHOWN, (some) => h("ul.delta.small", some)),
    ),
    undone_by && badge("undone"),
    mayUndo && button("Undo", () => undo(diff_id), "", { "aria-label": `Undo: ${title}` }),
  );
}
