"""Access, audits and backups."""
