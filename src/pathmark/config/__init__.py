"""The typed config: defaults, validation and the documented reference in one place."""
