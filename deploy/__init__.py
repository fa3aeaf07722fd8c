"""Running LivingKB with real servers on one machine, without Docker."""
