"""The commands, grouped as `livingkb --help` groups them."""
