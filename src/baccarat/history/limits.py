"""How much of a file is read, and how much of an audit is kept."""

from baccarat.errors import BaccaratError
from baccarat.i18n import _, number

LONGEST_ROW = 100_000  # Characters in a row, and so in any field of it.
MOST_COLUMNS = 1_000
DEEPEST_NESTING = 32
LARGEST_WORKBOOK = 256 * 2**20  # Bytes, unpacked.
MOST_CELLS = 20_000_000  # From a sheet's corner to its last filled row and column.
MOST_FINDINGS = 1_000
SAMPLE_ROWS = 500  # Their contents decide what the columns mean.
HEADER_ROWS = 50  # How far down a header is looked for.
OPEN_SHOES = 64  # How many shoes may take turns in a file.
LONGEST_SHOE = 10_000  # Coups held at once where no shuffle is marked.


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
