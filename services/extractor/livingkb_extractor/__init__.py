"""The extractor: finds entities, claims and statements in one part of a source."""
