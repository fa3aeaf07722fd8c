"""The only way out to the web. `client` has the order of the checks."""
