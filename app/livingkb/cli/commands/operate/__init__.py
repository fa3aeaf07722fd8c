"""The commands for whoever runs a KB."""
