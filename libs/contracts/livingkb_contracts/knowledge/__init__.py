"""What the KB knows: claims, cards, proofs, conflicts and history."""
