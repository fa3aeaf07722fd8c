CREATE CONSTRAINT head_id IF NOT EXISTS FOR (n:Head) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT revision_number IF NOT EXISTS FOR (n:Revision) REQUIRE n.number IS UNIQUE;
CREATE INDEX revision_diff IF NOT EXISTS FOR (n:Revision) ON (n.diff_id);
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT claim_id IF NOT EXISTS FOR (n:Claim) REQUIRE n.id IS UNIQUE;
CREATE INDEX claim_target IF NOT EXISTS FOR (n:Claim) ON (n.property, n.target, n.id);
CREATE CONSTRAINT gap_key IF NOT EXISTS FOR (n:Gap) REQUIRE n.key IS UNIQUE;
CREATE INDEX search_key IF NOT EXISTS FOR (n:SearchKey) ON (n.key, n.entity, n.claim);
CREATE CONSTRAINT open_evidence IF NOT EXISTS FOR (n:Evidence) REQUIRE n.open_id IS UNIQUE;
CREATE INDEX evidence_source IF NOT EXISTS FOR (n:Evidence) ON (n.source_id, n.claim);
CREATE INDEX source_id IF NOT EXISTS FOR (n:Source) ON (n.id);
CREATE CONSTRAINT diff_id IF NOT EXISTS FOR (n:Diff) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT diff_version IF NOT EXISTS FOR (n:Diff) REQUIRE (n.source_id, n.version) IS UNIQUE;
CREATE INDEX diff_source IF NOT EXISTS FOR (n:Diff) ON (n.source_id);
CREATE INDEX diff_status IF NOT EXISTS FOR (n:Diff) ON (n.status);
CREATE INDEX diff_owed IF NOT EXISTS FOR (n:Diff) ON (n.owed);
CREATE CONSTRAINT page_number IF NOT EXISTS FOR (n:Page) REQUIRE (n.shelf, n.number) IS UNIQUE;
CREATE INDEX page_shelf IF NOT EXISTS FOR (n:Page) ON (n.shelf)
