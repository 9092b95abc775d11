"""Gene selection: IMOPSO-PBI and its comparators."""
