"""Files that earlier releases wrote. They must keep opening, so they are never made again."""

from pathlib import Path

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = VERSION_1.with_name("version-2")
VERSION_3 = VERSION_1.with_name("version-3")
# The database of VERSION_3, after its next migration.
VERSION_4 = VERSION_1.with_name("version-4")
# A data folder with its export, and in shown.json what that release showed of it.
FIRST_RELEASE = VERSION_1.with_name("first-release")
