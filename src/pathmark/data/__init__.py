"""Readers, checks, folds and downloads."""
