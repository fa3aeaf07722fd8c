// A reviewer's choices on one diff. They are kept in the tab until the decision has gone through.

// Stands for all of a document's statements, which are approved as one.
export const STATEMENTS = "statements";

const keyOf = (diff) => `draft:${diff.diff_id}`;

// A claim's id changes when its names are linked anew, and its place in the source does not.
const placeOf = ({ property, subject, object, evidence: [quote] }) =>
  JSON.stringify([property, subject.mention, object.mention, quote.locator, quote.start, quote.quote]);

export function hasChoices(diff) {
  const kept = JSON.parse(sessionStorage.getItem(keyOf(diff)));
  return Boolean(kept) && kept.excluded.length + kept.resolutions.length > 0;
}

export class Draft {
  // From when a decision is sent, or the diff is skipped.
  closed = false;
  #listeners = [];

  constructor(diff, editable) {
    this.key = keyOf(diff);
    this.hasStatements = diff.counts.statements > 0;
    const kept = JSON.parse(sessionStorage.getItem(this.key)) ?? {};
    const decided = diff.decision;
    this.digest = diff.digest;
    this.editable = editable;
    this.divisible = editable && !["merge", "split", "undo", "purge"].includes(diff.kind);
    this.outdated = Boolean(kept.digest) && kept.digest !== diff.digest;
    this.excluded = new Set(decided?.exclude ?? kept.excluded);
    this.resolutions = new Map(decided ? Object.entries(decided.resolutions) : kept.resolutions);
    // By a claim's id, { claim, value }.
    this.corrections = new Map(kept.corrections);
    // By id, what can be chosen: { label, claim, withPassage }.
    this.items = new Map(kept.items);
  }

  /** `listener` is called now, and after each change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  describe(id, details) {
    this.items.set(id, { ...this.items.get(id), ...details });
  }

  /** Of a diff that was drawn up again: move the choices to what it has now. Returns the labels of the rest. */
  carryOver(ids, claims) {
    const places = Map.groupBy(claims, placeOf);
    const lost = [];
    for (const id of [...this.excluded].filter((each) => !ids.has(each))) {
      const [item, correction] = [this.items.get(id), this.corrections.get(id)];
      const heirs = (item?.claim && places.get(placeOf(item.claim))) ?? [];
      this.excluded.delete(id);
      this.corrections.delete(id);
      if (!heirs.length) lost.push(item?.label ?? id);
      for (const claim of heirs) {
        this.excluded.add(claim.id);
        this.describe(claim.id, { ...item, claim });
        if (correction) this.corrections.set(claim.id, { ...correction, claim });
      }
    }
    return lost;
  }

  /** Whether a statement holds the quote of a claim that is left out with its passage. */
  dropsPassage({ evidence }) {
    const holds = (quote) => evidence.some(({ start, end }) => start <= quote.start && quote.end <= end);
    return this.withPassages().some(({ claim }) => claim.evidence.some(holds));
  }

  isQuotable(claim) {
    return this.hasStatements && claim.evidence[0].start !== null;
  }

  withPassages() {
    return [...this.excluded].map((id) => this.items.get(id)).filter((item) => item?.withPassage);
  }

  /** A correction goes with its entity or its property. */
  dropOrphanedCorrections() {
    for (const [id, { claim }] of this.corrections) {
      const owners = [claim.subject.id, `properties:${claim.property}`];
      if (owners.some((owner) => this.excluded.has(owner))) this.corrections.delete(id);
    }
  }

  close(closed) {
    this.closed = closed;
    this.changed();
  }

  /** Whether a claim goes with its entity or its property. */
  takesAlong(claim) {
    return [claim.subject.id, claim.object.id, `properties:${claim.property}`].some((id) =>
      this.excluded.has(id),
    );
  }

  toggle(id) {
    if (!this.excluded.delete(id)) this.excluded.add(id);
    this.corrections.delete(id);
    this.describe(id, { withPassage: false });
    this.changed();
  }

  correct(claim, value) {
    this.excluded.add(claim.id);
    this.corrections.set(claim.id, { claim, value });
    this.describe(claim.id, { withPassage: this.isQuotable(claim) });
    this.changed();
  }

  resolve(id, choice) {
    this.resolutions.set(id, choice);
    this.changed();
  }

  changed() {
    const { digest, excluded, resolutions, corrections } = this;
    const kept = {
      digest,
      excluded: [...excluded],
      resolutions: [...resolutions],
      corrections: [...corrections],
      items: [...this.items].filter(([id]) => excluded.has(id)),
    };
    sessionStorage.setItem(this.key, JSON.stringify(kept));
    for (const listener of this.#listeners) listener();
  }

  discard() {
    sessionStorage.removeItem(this.key);
  }
}
