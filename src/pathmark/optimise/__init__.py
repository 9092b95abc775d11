"""The interval models and the swarms."""
