"""A module for each rule that works on one entry. Its `run` returns values for the record."""
