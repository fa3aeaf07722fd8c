"""Files and submissions, cut into parts. This runs at the edge, so only text travels on the bus."""
