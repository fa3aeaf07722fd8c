# What `check` can find, by the promise that it breaks.
1:
  no_record: a revision belongs to no recorded diff
  not_approved: a revision belongs to a diff that was not approved
  wrong_digest: the approval names another digest than its diff has
  proposal_altered: what is stored of the proposal is not what its digest stands for
  claim_not_approved: a claim has evidence that its diff did not propose, or that the reviewer left out
  ending_not_approved: something was withdrawn by a diff that does not cover it
  source_not_approved: a source version is not the one that was approved
  purge_not_approved: a diff is marked as purged, but no purge of its source was approved
  entry_without_revision: an entry is opened or closed by no revision, or ends before it begins
2:
  quote_not_in_source: a claim's quote or cell is not in the stored submission
  evidence_without_source: a claim's evidence is from another source version than its diff stored
  source_missing: a diff's source version is not in the graph
  claim_altered: a claim does not match its id
  evidence_altered: a claim's evidence does not match its id
  claim_without_evidence: a claim has never had evidence
  evidence_without_claim: evidence belongs to no stored claim
3:
  declaration_not_approved: the ontology has a declaration that was not approved
  missing_key: a name cannot be found under one of its search keys
  stray_key: a search key does not come from a stored name
  missing_excerpt: a statement is not in the search index, or not in its own words
  stray_excerpt: an excerpt in the search index does not come from a stored statement
4:
  ontology_unsound: the stored ontology cannot be read, or refers to what is not declared
  ontology_stale: readers are pointed at an older ontology than the latest
  claim_misfits: a live claim has a property, type or choice that the ontology does not declare
  entity_unnamed: a live claim is about an entity that has no name
  claim_misfiled: a claim is indexed under another subject, object or source than it has
  claim_misdated: a claim is not dated from its first evidence, which decides an entity's name
  stray_mention: a statement is indexed under an entity that it does not mention
  missing_mention: a statement is not indexed under an entity that it mentions
5:
  revision_missing: a revision is missing
  revision_beyond_head: a revision lies beyond the head, where no reader sees it
  steps_wrong: a diff's steps are repeated, missing or out of order
  applied_twice: a diff was applied under another attempt than its last
  evidence_open_twice: the same evidence is open twice
  claim_lost: a claim that was approved is not in the graph
  declaration_lost: a declaration that was approved is not in the graph
  withdrawal_lost: a claim whose withdrawal was approved stayed in the graph
  commit_lost: a diff is recorded as committed, but the graph's revisions do not agree
  version_lost: the record of a source's earlier version is missing
  parts_lost: a diff lacks some of its submission or proposal
  stuck: a diff is in a state that nothing can move it on from
  purge_incomplete: something of a purged source remains
  unreadable: something that is stored cannot be read
