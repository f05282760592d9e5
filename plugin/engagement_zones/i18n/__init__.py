"""The translator, and one Fluent catalogue for each language."""
