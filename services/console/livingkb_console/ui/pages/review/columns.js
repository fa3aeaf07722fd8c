// A large import: what each column holds, and a sample of its rows.

import { h } from "../lib/dom.js";
import { apart, counted, number } from "../lib/format.js";
import { badge, table } from "../lib/ui.js";
import { correctable, keeper, section } from "./items.js";

export function columnSummary(summary, diff, draft) {
  const declared = new Set(diff.declarations.map(({ id }) => id));
  const columns = summary.properties.toSorted((one, other) => other.misfits - one.misfits);
  const rows = columns.map((column) => {
    const id = `properties:${column.property}`;
    const name = h(
      "div.check",
      keeper(draft, id, `the column ${column.label}`),
      h("span.said", column.label),
      declared.has(id) && badge("new", "good"),
    );
    const row = h(
      "tr.column",
      { tabindex: -1, "data-step": true },
      h("th", { scope: "row" }, name),
      h(
        "td.figure",
        h("meter", { value: column.subjects, max: summary.subjects, "aria-hidden": "true" }),
        ` ${number(column.subjects)}`,
      ),
      h("td.figure.distinct", number(column.distinct)),
      h("td", values(column), misfits(column, draft)),
    );
    draft.watch(() => row.classList.toggle("out", draft.excluded.has(id)));
    return row;
  });
  const headers = ["Property", `Filled, of ${number(summary.subjects)}`, "Distinct", "Values"];
  return section("Columns", rows.length, table("Columns", headers, h("tbody", rows)));
}

function values({ lowest, highest, commonest }) {
  if (lowest !== highest) return `from ${lowest} to ${highest}`;
  return apart(
    commonest.map(({ value, count }) => [value, count > 1 && h("span.muted", ` ×${number(count)}`)]),
  );
}

function misfits({ misfits: count, misfit_examples: examples }, draft) {
  return (
    count > 0 && [
      h("p.small", badge(`${counted(count, "value")} of another kind`, "warn"), " kept as text:"),
      examples.map((claim) => cell(claim, `“${claim.object.label}” (${claim.subject.label})`, draft)),
    ]
  );
}

function cell(claim, text, draft) {
  const [quote] = claim.evidence;
  const attributes = { tabindex: -1, "data-step": true, title: `“${quote.quote}” in ${quote.locator}` };
  return correctable(
    h("div.value", attributes, keeper(draft, claim.id, claim.sentence), h("span.said", text)),
    claim,
    draft,
  );
}

export function sample(summary, draft) {
  const subjects = [...Map.groupBy(summary.sample, (claim) => claim.subject.id).values()];
  const isBare = (claim) => !(claim.negated || claim.valid_from || claim.valid_to || claim.record);
  const sampled = (claim) => cell(claim, isBare(claim) ? claim.object.label : claim.sentence, draft);
  const row = (claims) =>
    h(
      "tr",
      h("th", { scope: "row" }, claims[0].subject.label),
      summary.properties.map(({ property }) =>
        h("td", claims.filter((claim) => claim.property === property).map(sampled)),
      ),
    );
  const headers = ["Name", ...summary.properties.map(({ label }) => label)];
  const lead = h(
    "p.small.muted",
    `Picked at random from all ${number(summary.subjects)}. Approving takes the rows that are not shown too.`,
  );
  return section("Sample", subjects.length, lead, table("Sample", headers, h("tbody", subjects.map(row))));
}
