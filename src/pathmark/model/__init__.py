"""The model that a user keeps: building, storing and applying it."""
