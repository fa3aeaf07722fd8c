// Asking whether a file is the next version of a source, where its name and content leave that in doubt.

import { pageOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { apart, fileOf, sourceName } from "../lib/format.js";
import { button, form } from "../lib/ui.js";

/** `answer` gets the id of the source that the file is to be. */
export function versionQuestion({ path }, { source_id, resembles }, answer, cancel) {
  const option = (value, label, hint) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "source", value, required: true }),
      h("span.grow", label, h("span.caption", hint)),
    );
  const earlier = ({ id, title }) =>
    option(
      id,
      `Yes, of “${title ?? sourceName(id)}”`,
      apart([
        fileOf(id, title),
        "What it no longer says is proposed for withdrawal",
        h("a", { href: pageOf.source(id), target: "_blank" }, "see that source"),
      ]),
    );
  const choices = h(
    "fieldset.choices",
    h("legend", "Is this a new version of a source that the KB has?"),
    resembles.map(earlier),
    option(source_id, "No, it is a separate source", "Nothing is withdrawn"),
  );
  const leaving = (then) => () => {
    element.remove();
    return then();
  };
  const submit = () => answer(choices.querySelector(":checked").value);
  const buttons = h("div.actions", h("button.primary", "Go on"), button("Cancel", leaving(cancel)));
  const element = h(
    "section.panel",
    { "aria-label": `Version of ${path}` },
    h("h2", path),
    form(leaving(submit), choices, buttons),
  );
  return element;
}
