"""People across events: making, linking, suggesting, merging and making anonymous."""
