"""Faults under load. `load` submits and decides, `blows` does the harm, and `verdict` judges."""
