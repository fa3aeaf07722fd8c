"""From a reading of a question to the claims and proofs that answer it."""
