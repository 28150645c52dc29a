"""Measures how well the scenarios and tests hold sim/: by planted faults, and by coverage."""
