"""How well LivingKB reasons: two generated data sets, and WordNet as a real taxonomy."""
