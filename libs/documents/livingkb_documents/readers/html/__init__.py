"""Web pages: their main content, infoboxes and tables."""
