"""Scripts for building the package and generating files."""
