"""Classification, survival, ranking and explanation."""
