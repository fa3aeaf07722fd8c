"""Pure rules that the agents share. Nothing here does I/O."""
