"""The graph and the records: their ports, and adapters for SQLite and Neo4j."""
