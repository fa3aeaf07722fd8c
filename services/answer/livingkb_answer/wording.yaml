# Every word of a reply that is not stored knowledge, or a property's own `says`, is here.
replies:
  opening: "This is what is known from the KB:"
  field_missing: " We do not yet store {intent} for {entity}."
  card_missing: " We do not have a TopicCard for that entity yet."
  ambiguous: "The KB has multiple entities with that name. Please specify {candidates}."
  candidate: "{label} ({type}, id {id})"
  not_understood: " We did not understand that question."
  can_answer: " For {entity} we store: {properties}."
  consensus: "\nConsensus: {level}."
  consensus_with_type: "\nConsensus: {level} ({epistemic_type})."
  frontier_notes: "\nFrontier notes: {notes}"
  preferred: "\nSeveral entities have that name; this is {id}, which has the highest consensus."
  disputed: "Sources disagree."
  denied: "Not true: "
  attributed: " (source: {source})"
  qualified: " (qualified: {qualifier})"
  since: " (from {date})"
  until: " (until {date})"
  paged: "\nThese are values {first} to {last} of {total}."
  bullet: "- "
  line: "\n"
  comma: ", "
  semicolon: "; "
  and: " and "
  or: " or "
  more: ", and more"

# The questions that every property answers, beside its own `asks`.
plain_asks:
  - "What is the {property} of {name}?"
  - "What are the {property} of {name}?"
  - "What is {name}'s {property}?"
  - "What are {name}'s {property}?"
  - "Who is the {property} of {name}?"
  - "Who are the {property} of {name}?"
  - "Who is {name}'s {property}?"
  - "Who are {name}'s {property}?"
# Not for a property that changes over time: there, "was" asks for an earlier value.
plain_asks_in_the_past:
  - "What was the {property} of {name}?"
  - "What were the {property} of {name}?"
  - "What was {name}'s {property}?"
  - "Who was the {property} of {name}?"
  - "Who were the {property} of {name}?"

# Words that join a name to something else. Beside a known name, they show that more is being asked.
function_words: [a, an, the, of, "'s", in, "on", at, to, for, from, by, with, and, or, not, is, are, was, were,
                 do, does, did, what, who, where, when, why, how, which, before, after, first, last, it, i, me]
pronouns: [it, he, she, they, this, that, him, her, them, us, me, you, we]

# The summary that each style reads, and the styles that stand in for it, in order.
styles:
  short: {field: summary_variants.short_answer, fallbacks: [standard]}
  kid_friendly: {field: summary_variants.kid_friendly, fallbacks: [short, standard]}
  standard: {field: summary_variants.standard, fallbacks: [short]}
  expert: {field: summary_variants.expert_notes, fallbacks: [standard, short]}
