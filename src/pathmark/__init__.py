"""Pathway activity and biomarkers by optimisation."""
