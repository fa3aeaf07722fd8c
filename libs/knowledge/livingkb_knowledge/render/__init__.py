"""Claims and declarations as sentences."""
