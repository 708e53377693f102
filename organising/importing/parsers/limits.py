"""How large a file may be. docs/reference/files.md states the same figures."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 256
# Rows times columns, the empty cells between them included, over all sheets.
MAX_CELLS = 5_000_000
MAX_SHEETS = 100
MAX_UNPACKED_BYTES = 200 * MEGABYTE

# What the process that opens a workbook may take.
WORKBOOK_SECONDS = 60
WORKBOOK_MEMORY = 1024 * MEGABYTE

# The header is looked for in this many rows that are not empty.
HEADER_DEPTH = 30
# A web page may have this many tags for each of the rows that a file may have.
TAGS_A_ROW = 2

# Checking stops once this many faults are found.
MAX_FAULTS = 100
# Or once this many rows have been left out as notes, sums or repeats.
MAX_LEFT_OUT = 10_000
