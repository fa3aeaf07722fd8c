"""What is stored besides knowledge: the port, and a repository for each kind of record."""
