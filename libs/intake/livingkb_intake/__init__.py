"""Taking a submission in, for the console and the gatherer."""
