"""The entrant's form and the organiser's. The services check everything again."""
