// Adding files, a text or a web address.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { field, form, heading, select, tabs } from "../lib/ui.js";
import { dropZone } from "./files.js";
import { isTable, mappingForm, upload } from "./mapping.js";
import { Submissions } from "./submissions.js";

const WAYS = { files: ["Files", files], text: ["Text", text], url: ["Web address", webAddress] };
const WATCHES = [
  ["", "Never"],
  ["1d", "Every day"],
  ["1w", "Every week"],
];

// These outlast the view, so that nothing is lost by looking at another page meanwhile.
const submissions = new Submissions();
const tables = h("div.stack");

export function add({ parameters, signal }) {
  const chosen = Object.hasOwn(WAYS, parameters.get("from")) ? parameters.get("from") : "files";
  submissions.follow(signal);
  return h(
    "section.medium",
    heading(
      "Add knowledge",
      "What you add becomes a diff. None of it is known until a reviewer approves it.",
    ),
    tabs(
      "Kind of source",
      Object.entries(WAYS).map(([way, [name]]) => [name, `/add?from=${way}`, way === chosen]),
    ),
    h("div.stack", WAYS[chosen][1](signal), tables, submissions.element),
  );
}

function files(signal) {
  return dropZone(signal, async (found) => {
    const rows = found.map(({ path }) => submissions.announce(path));
    for (const [index, entry] of found.entries()) {
      const row = rows[index];
      const send = (options) => post("/v1/sources", upload(entry, options));
      const mapping =
        isTable(entry) &&
        (await mappingForm(entry, async (options) => row.sent(await send(options)), row.cancel));
      if (mapping) {
        tables.append(mapping);
        row.waitsForColumns();
      } else {
        await row.send(send);
      }
    }
  });
}

function text() {
  const title = h("input", { maxlength: 2000 });
  const body = h("textarea.prose", { rows: 10, required: true, autofocus: true });
  const submit = async () => {
    const receipt = await post("/v1/sources", { text: body.value, title: title.value || null });
    submissions.announce(title.value || "Pasted text").sent(receipt);
    title.value = body.value = "";
  };
  const fields = [
    field("Text", body, "Plain text or Markdown."),
    field("Title", title, "Optional. Answers cite it."),
  ];
  return h("div.panel", form(submit, fields, h("div.actions", h("button.primary", "Add text"))));
}

function webAddress() {
  const url = h("input", { type: "url", required: true, autofocus: true, placeholder: "https://" });
  const watch = select(WATCHES, "");
  const status = h("span.muted", { role: "status" });
  const submit = async () => {
    fill(status, "Fetching…");
    const receipt = await post("/v1/fetches", { url: url.value, watch: watch.value || null }).finally(() =>
      fill(status),
    );
    submissions.announce(url.value).sent(receipt);
    url.value = "";
  };
  const fields = [
    field("Web address", url),
    field("Check it for changes", watch, "Each change becomes a new diff."),
  ];
  return h("div.panel", form(submit, fields, h("div.actions", h("button.primary", "Fetch"), status)));
}
