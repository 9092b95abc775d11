"""Scoring methods behind one fit/transform shape."""
