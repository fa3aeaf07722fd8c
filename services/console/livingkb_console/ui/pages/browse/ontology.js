// The types, properties and rules.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { apart, inWords } from "../lib/format.js";
import { badge, heading, table } from "../lib/ui.js";
import { browsing } from "./frame.js";

const TRAITS = {
  one: "one value",
  transitive: "follows chains",
  symmetric: "holds both ways",
  inherited: "inherited",
  changes_over_time: "changes over time",
  identifies: "tells namesakes apart",
};

export async function ontology({ signal }) {
  const { types, properties, rules, synonyms } = await get("/v1/ontology", {}, signal);
  const type = (name) => {
    const own = Object.entries(properties).filter(([, { of }]) => of.includes(name));
    const title =
      name === "Thing"
        ? "Any entity"
        : apart([name, types[name].is_a !== "Thing" && `a kind of ${types[name].is_a}`], ", ");
    const list = table(
      `Properties of ${name}`,
      ["Property", "Value", "Asked as", "Traits"],
      h("tbody", own.map(property)),
    );
    return h(
      "section",
      h("h2.label", title),
      own.length ? list : h("p.small.muted", "No properties of its own."),
    );
  };
  const listed = (title, lines) =>
    lines.length > 0 &&
    h(
      "section",
      h("h2.label", title),
      h(
        "ul.rows",
        lines.map((line) => h("li", line)),
      ),
    );
  return browsing(
    "Ontology",
    heading("Ontology", [
      "What can be said and asked. It changes by review, through ",
      h("code", "livingkb ontology apply"),
      " or a table's new columns.",
    ]),
    [...new Set([...Object.keys(types), "Thing"])].map(type),
    listed(
      "Rules",
      rules.map((rule) => inWords(`If ${rule.if.join(" and ")}, then ${rule.then}.`)),
    ),
    listed(
      "Synonyms",
      Object.entries(synonyms)
        .filter(([, meaning]) => meaning)
        .map(([word, meaning]) => `${word} → ${meaning}`),
    ),
  );
}

function property([name, declared]) {
  const traits = Object.entries(TRAITS).flatMap(([trait, words]) => (declared[trait] ? words : []));
  if (declared.inverse_of) traits.push(`inverse of ${inWords(declared.inverse_of)}`);
  const cells = [
    h("td", declared.value),
    h("td.muted", declared.asks[0]?.replace("{name}", "…")),
    h(
      "td",
      traits.map((trait) => [badge(trait), " "]),
    ),
  ];
  return h("tr", h("th", { scope: "row", title: name }, declared.label ?? inWords(name)), cells);
}
