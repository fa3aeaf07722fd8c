"""The sources in force, and past commits."""
