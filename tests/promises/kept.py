"""Files that earlier releases wrote. They must keep opening, so they are never made again."""

from pathlib import Path

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = VERSION_1.with_name("version-2")
VERSION_3 = VERSION_1.with_name("version-3")
# Its database is that of VERSION_3, after the next migration.
VERSION_4 = VERSION_1.with_name("version-4")
# Its database holds the table of VERSION_3, the shoe of VERSION_2 and the export of VERSION_4.
VERSION_5 = VERSION_1.with_name("version-5")
# A data folder with its export, and in shown.json what that release showed of it.
FIRST_RELEASE = VERSION_1.with_name("first-release")
