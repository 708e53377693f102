"""The organiser's controls for the hall's screen and the prize-giving.

Imports the apps below `organising`.
"""
