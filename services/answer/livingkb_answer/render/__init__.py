"""From what was found to an envelope, in stored text and templates alone."""
