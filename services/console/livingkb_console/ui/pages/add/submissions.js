// What has been added from this tab, and how each is faring.

import { diffPath, get, inProgress, pageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { countsOf, message } from "../lib/format.js";
import { every } from "../lib/router.js";
import { afterFailure, badge, button, statusBadge } from "../lib/ui.js";

const POLLED_AT_ONCE = 10;

export class Submissions {
  rows = [];
  list = h("ul.rows");
  element = h(
    "section",
    { hidden: true, "aria-label": "Added" },
    h("div.heading", h("h2", "Added"), h("a.button.primary", { href: "/review" }, "Review them")),
    this.list,
  );

  constructor() {
    addEventListener(
      "beforeunload",
      (event) => this.rows.some((row) => row.unsent) && event.preventDefault(),
    );
  }

  announce(name) {
    const row = new Row(name);
    this.rows.push(row);
    this.list.append(row.element);
    this.element.hidden = false;
    return row;
  }

  /** Until the view is left. Rows that were settled are read once more, since they may have been decided. */
  follow(signal) {
    for (const row of this.rows) row.due = Boolean(row.diffId);
    every(500, signal, () =>
      Promise.all(
        this.rows
          .filter((row) => row.due)
          .slice(0, POLLED_AT_ONCE)
          .map((row) => row.read()),
      ),
    );
  }
}

class Row {
  element = h("li");
  unsent = true;

  constructor(name) {
    this.name = name;
    this.show(badge("Sending", "busy"));
  }

  cancel = () => {
    this.unsent = false;
    const added = this.element.closest("section");
    this.element.remove();
    if (added) added.hidden = !added.querySelector("li");
  };

  waits(reason) {
    this.show(badge("Not sent yet", "warn"), reason);
  }

  async send(send) {
    try {
      this.sent(await send());
    } catch (error) {
      this.refused(error, () => this.send(send));
    }
  }

  refused(error, again) {
    this.unsent = false;
    const dismiss = button("Dismiss", this.cancel, "", { "aria-label": `Dismiss: ${this.name}` });
    const mayPass = [0, 429, 503].includes(error.status);
    this.show(badge("Refused", "bad"), message(error.message), [dismiss, mayPass && button("Retry", again)]);
  }

  sent({ diff_id }) {
    Object.assign(this, { diffId: diff_id, unsent: false, due: true });
    this.show(badge("Reading", "busy"));
  }

  async read() {
    const diff = await get(diffPath(this.diffId));
    const actions = diff.status === "failed" && afterFailure(diff, (now) => this.sent(now));
    const detail = diff.error ? message(diff.error.reason) : (diff.progress.detail ?? countsOf(diff));
    this.due = inProgress(diff);
    this.show(statusBadge(diff), detail, actions);
  }

  show(status, detail, action) {
    const name = this.diffId
      ? h("a.title", { href: pageOf.diff(this.diffId) }, this.name)
      : h("span.title", this.name);
    fill(this.element, h("div.grow", name, h("p.small.muted", detail)), action, status);
  }
}
