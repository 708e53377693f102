"""The organiser's side of prizes: categories, the prize-giving, and the hall's screen.

Imports the apps below `organising`, and what the organiser's pages share.
"""
