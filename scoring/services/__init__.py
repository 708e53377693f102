"""Writes of hands, totals, rulings and a table's state. Imports the read model, and no screen."""
