"""Files that earlier releases wrote. They must keep opening, so they are never made again."""

from pathlib import Path

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = VERSION_1.with_name("version-2")
