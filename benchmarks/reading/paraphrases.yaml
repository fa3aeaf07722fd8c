# Model-written and model-labelled. No sentence has its property's own verb. The claim is
# [subject, property, value]; a decoy is about the same two things and states none of the properties.
ontology:
  properties:
    owned_by: {value: Thing, says: ["{subject} is owned by {object}."]}
    depends_on: {value: Thing, says: ["{subject} depends on {object}."]}
    replaces: {value: Thing, says: ["{subject} replaces {object}."]}
    supplies: {value: Thing, says: ["{subject} supplies {object}."]}
sentences:
  Checkout belongs to Norland Group.: [Checkout, owned_by, Norland Group]
  Harrow Glass is the property of Norland Group.: [Harrow Glass, owned_by, Norland Group]
  Norland Group is the owner of Harrow Glass.: [Harrow Glass, owned_by, Norland Group]
  Norland Group possesses Calder Mill.: [Calder Mill, owned_by, Norland Group]
  billing-api relies on ledger-db.: [billing-api, depends_on, ledger-db]
  billing-api needs auth-gateway.: [billing-api, depends_on, auth-gateway]
  mailer-v2 requires spool-store.: [mailer-v2, depends_on, spool-store]
  mailer-v2 is dependent on auth-gateway.: [mailer-v2, depends_on, auth-gateway]
  The Velmor K411 supersedes the Velmor K410.: [Velmor K411, replaces, Velmor K410]
  The Velmor K410 is superseded by the Velmor K411.: [Velmor K411, replaces, Velmor K410]
  mailer-v2 is the successor to mailer-v1.: [mailer-v2, replaces, mailer-v1]
  mailer-v2 takes over from mailer-v1.: [mailer-v2, replaces, mailer-v1]
  Calder Mill is a supplier of Lumen Foods.: [Calder Mill, supplies, Lumen Foods]
  Calder Mill delivers flour to Lumen Foods.: [Calder Mill, supplies, Lumen Foods]
  Lumen Foods buys its flour from Calder Mill.: [Calder Mill, supplies, Lumen Foods]
  Calder Mill provides Lumen Foods with flour.: [Calder Mill, supplies, Lumen Foods]
decoys:
  - Harrow Glass competes with Norland Group.
  - Norland Group sued Harrow Glass.
  - Harrow Glass is older than Norland Group.
  - Norland Group praised Calder Mill.
  - billing-api resembles ledger-db.
  - billing-api is slower than auth-gateway.
  - mailer-v2 runs beside spool-store.
  - auth-gateway monitors mailer-v2.
  - The Velmor K411 outsells the Velmor K410.
  - The Velmor K410 fits the Velmor K411.
  - mailer-v2 shares code with mailer-v1.
  - mailer-v1 ignores mailer-v2.
  - Calder Mill is a neighbour of Lumen Foods.
  - Calder Mill wrote to Lumen Foods.
  - Lumen Foods visited Calder Mill.
  - Calder Mill criticised Lumen Foods.
