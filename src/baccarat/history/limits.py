"""Limits on what is read from a file and kept of an audit, which bound the time and memory used."""

from baccarat.errors import BaccaratError
from baccarat.i18n import _, number

LONGEST_ROW = 100_000  # The most characters in a row, and so in any field of it.
MOST_COLUMNS = 1_000
DEEPEST_NESTING = 32
MOST_FINDINGS = 1_000
SAMPLE_ROWS = 500  # The roles of the columns are inferred from this many rows.
HEADER_ROWS = 50  # How far down a header is looked for.
OPEN_SHOES = 1_000  # The most shoes whose rows may be interleaved in a file.
LONGEST_PAUSE = 5_000  # A shoe is taken to be over after this many coups of other shoes.
LONGEST_SHOE = 10_000  # The most coups that are held in memory where no shuffle is marked.

# Workbooks are compressed, so a small file can unpack to a huge one. These limits leave room for
# 200,000 rows of 20 columns.

# The most bytes of unpacked XML in a streamed sheet. An .ods takes about 150 for each cell.
LARGEST_SHEET = 2**30
# The most bytes of a part that is read whole: an .xls, the shared strings or a sheet of an .xlsb.
LARGEST_PART = 128 * 2**20
# The most bytes of XML in a stretch that holds no row. Once parsed, they take up to 100 times as
# much memory.
LARGEST_TREE = 4 * 2**20
TIGHTEST_PACKING = 250  # Real sheets shrink to a 10th or a 100th, and zip bombs to a 1000th.
MOST_ROWS = 2**20  # Rows in a sheet, as in Excel.
WIDEST_SHEET = 2**14  # Columns, as in Excel. Empty ones may lie beyond MOST_COLUMNS.
MOST_CELLS = 20_000_000  # Cells in all sheets, counting the empty ones that pad a row.
# Characters in all sheets. This has its own limit because one stored string can fill every cell.
MOST_TEXT = 100_000_000


def row_too_long(place: str) -> BaccaratError:
    message = _(
        "At {place}, a row or a field is longer than the limit of {most} characters.",
        place=place,
        most=number(LONGEST_ROW),
    )
    return BaccaratError(message, place)


def too_many_columns() -> BaccaratError:
    return BaccaratError(_("There are more than {most} columns.", most=number(MOST_COLUMNS)))


def too_deep() -> BaccaratError:
    return BaccaratError(_("The JSON is nested more than {most} deep.", most=DEEPEST_NESTING))
