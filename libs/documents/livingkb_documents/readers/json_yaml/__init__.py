"""JSON, JSONL and YAML."""
