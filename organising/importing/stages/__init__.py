"""From a sheet's cells to rows that mean something, in five stages.

1. `table` finds the table in the sheet, and `data_rows` leaves out notes, sums and second lists.
   `lists` first gives typed text its cells, and `blocks` finds a plain list's headings.
2. `columns` gives each column its meaning from its header, with `wide` for those that repeat,
   and `guesses` from its cells.
3. `reshape` turns wide and abridged layouts into one row for each player or result.
4. `cross_checks` holds what a row says twice against itself.
5. `doubts` says what was guessed or left out, and `passed_over` which unread columns may matter.

`parsers.grid` runs the first two. Rows flow through the stages one by one, so that a file of
nothing but faults is given up early. Imports the rest of `importing`, and no service or view.
"""
