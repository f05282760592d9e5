"""Makes `python -m engagement_zones` the same as the command `engagement-zones`."""

from .cli import main

main(prog_name="engagement-zones")
