// Where sources disagree.

import { collect, may, pageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { retractClaim } from "../lib/edits.js";
import { message } from "../lib/format.js";
import { evidence } from "../lib/quotes.js";
import { badge, button, empty, heading, paged } from "../lib/ui.js";
import { browsing } from "./frame.js";

export async function conflicts({ signal }) {
  const page = await collect("/v1/conflicts", 1, signal);
  return browsing(
    "Conflicts",
    heading("Conflicts", "Answers show both sides until one is retracted."),
    page.items.length
      ? paged(h("div.stack"), page, entry)
      : empty("No conflicts", "No two claims contradict each other."),
  );
}

function entry({ status, diff_id, reason, sides, premises, sources }) {
  const stands = status === "standing";
  const side = (claim, index) =>
    h(
      "div.side",
      h("p.prose", claim.sentence),
      evidence(claim, sources, { linked: stands || index > 0 }),
      stands &&
        may("contributor") &&
        button("Retract this side", () => retractClaim(claim), "", {
          "aria-label": `Retract this side: ${claim.sentence}`,
        }),
    );
  return h(
    "article.panel.stack",
    h("p", stands ? badge("Standing", "bad") : badge("In a diff", "warn"), " ", message(reason)),
    h("div.pair", sides.map(side)),
    premises.map((claim) => h("p.small.muted", "Given: ", claim.sentence)),
    !stands && h("a", { href: pageOf.diff(diff_id) }, "Settle it in review"),
  );
}
