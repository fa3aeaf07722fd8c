// Choosing what a table's rows and columns are, while seeing what that gives.

import { get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { inWords, message } from "../lib/format.js";
import { button, dialog, field, form, notice, select, table } from "../lib/ui.js";

const PREVIEW_BYTES = 500_000;
const OTHER = "\0other";

export const isTable = ({ path }) => /\.(csv|tsv|tab|xlsx|xlsm|json|jsonl|ndjson|ya?ml)$/i.test(path);

export function upload({ file, path }, { type, nameColumn, mapping = new Map() } = {}) {
  const body = new FormData();
  body.set("file", file, path.split("/").pop());
  body.set("source_id", path);
  if (type && type !== "Thing") body.set("type", type);
  if (nameColumn) body.set("name_column", nameColumn);
  for (const [header, property] of mapping) body.append("map", `${header}=${property}`);
  return body;
}

/** Null if there is nothing to choose: the file holds facts or cards, or cannot be read. */
export async function mappingForm(entry, send, cancel) {
  const mapper = new Mapper(entry, send, cancel);
  try {
    mapper.ontology = await get("/v1/ontology");
    mapper.draw(await mapper.preview());
  } catch (error) {
    if (!error.message.includes("--name-column")) return null;
    mapper.askForNames(error);
  }
  return mapper.element;
}

class Mapper {
  options = { mapping: new Map() };
  problem = h("div");
  previews = 0;

  constructor(entry, send, cancel) {
    Object.assign(this, { entry, send, cancel });
    this.element = h("section.panel", { "aria-label": `Columns of ${entry.path}` });
  }

  /** Of a long file's beginning, if that reads as a table. */
  async preview() {
    const { file, path } = this.entry;
    const ask = (part) => post("/v1/previews", upload({ file: part, path }, this.options));
    if (file.size <= PREVIEW_BYTES || !/\.(csv|tsv|tab|jsonl|ndjson)$/i.test(path)) return ask(file);
    const bytes = new Uint8Array(await file.slice(0, PREVIEW_BYTES).arrayBuffer());
    return ask(file.slice(0, bytes.lastIndexOf(10) + 1)).catch(() => ask(file));
  }

  async change(changes) {
    Object.assign(this.options, changes);
    const turn = ++this.previews;
    try {
      const preview = await this.preview();
      if (turn !== this.previews) return;
      const focused = [...this.element.querySelectorAll("select")].indexOf(document.activeElement);
      this.draw(preview);
      this.element.querySelectorAll("select")[focused]?.focus();
    } catch (error) {
      if (turn === this.previews) fill(this.problem, notice("bad", message(error.message)));
    }
  }

  askForNames(error) {
    const name = h("input", { required: true });
    const buttons = h("div.actions", h("button.primary", "Preview"), this.cancelButton());
    const content = [
      notice("warn", message(error.message.replace(" with --name-column", ""))),
      field("Column that names each row", name),
      this.problem,
      buttons,
    ];
    fill(
      this.element,
      h("h2", this.entry.path),
      form(() => this.change({ nameColumn: name.value }), content),
    );
  }

  draw(preview) {
    const pairs = (names) => [...new Set(names)].map((name) => [name, name]);
    const types = ["Thing", ...Object.keys(this.ontology.types), preview.type].filter(
      (name) => name !== "SourceDocument",
    );
    const type = this.chooser(pairs(types), preview.type, "type", (name) => this.change({ type: name }));
    const headers = [...preview.columns.map(({ header }) => header), preview.name_column];
    const choices = pairs(headers).map(([name]) => [name, name || "None: each row is a record"]);
    const names = select(choices, preview.name_column, {
      onchange: () => this.change({ nameColumn: names.value }),
    });
    const submit = async () => {
      await this.send({ type: preview.type, nameColumn: preview.name_column, ...this.options });
      this.element.remove();
    };
    const content = [
      h("div.pair", field("Each row is a", type), field("Named by the column", names)),
      table(
        "Columns",
        ["Column", "First rows", "Holds"],
        h(
          "tbody",
          preview.columns.map((column) => this.row(column, preview)),
        ),
      ),
      h(
        "div",
        h("h3.label", "It would say"),
        h(
          "ul.sentences.prose",
          preview.sentences.map((sentence) => h("li", sentence)),
        ),
      ),
      /\.xls[xm]$/i.test(this.entry.path) &&
        notice(
          "plain",
          "This shows the first sheet. Every visible sheet is proposed, so hide any that should not be.",
        ),
      preview.notes.map((note) => notice("plain", message(note))),
      fill(this.problem),
      h("div.actions", h("button.primary", "Add table"), this.cancelButton()),
    ];
    fill(this.element, h("h2", this.entry.path), form(submit, content));
  }

  row(column, preview) {
    const { header, property } = column;
    const { mapping } = this.options;
    const options = [
      ["ignore", "Nothing: leave it out"],
      ["external_id", "An id that tells rows apart"],
      ...(column.new ? [[property, `${inWords(property)} (new)`]] : []),
      ...Object.keys(this.ontology.properties)
        .sort()
        .map((name) => [name, inWords(name)]),
    ];
    const chosen = property ?? mapping.get(header) ?? "ignore";
    const holds = this.chooser(options, chosen, "property", (name) =>
      this.change({ mapping: mapping.set(header, name) }),
    );
    holds.setAttribute("aria-label", `What the column ${header} holds`);
    const isName = header === preview.name_column && !property;
    return h(
      "tr",
      h("th", { scope: "row" }, header),
      h("td.muted.cells", column.cells.filter(Boolean).join(" · ")),
      h("td", isName ? "The row's name" : holds),
    );
  }

  /** A list whose last entry asks for a name of one's own. */
  chooser(options, chosen, noun, choose) {
    const onchange = async () => {
      if (list.value !== OTHER) return choose(list.value);
      list.value = chosen;
      const name = h("input", { required: true, autofocus: true });
      if (await dialog({ title: `A new ${noun}`, content: field("Name", name), action: "Use it" }))
        choose(name.value);
    };
    const list = select([...options, [OTHER, `A new ${noun}…`]], chosen, { onchange });
    return list;
  }

  cancelButton() {
    return button("Cancel", () => {
      this.element.remove();
      this.cancel();
    });
  }
}
