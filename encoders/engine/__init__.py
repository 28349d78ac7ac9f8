"""Counts the classes of any puzzle, by either engine, whole or in parts, with certificates."""
