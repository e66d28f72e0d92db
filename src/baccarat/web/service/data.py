"""Taking tables and progress from one data folder, or browser, to another."""

import json
from collections.abc import Sequence

from baccarat.errors import BaccaratError, StorageError
from baccarat.i18n import _
from baccarat.presentation.data import Json
from baccarat.storage import UNSOUND
from baccarat.web.house import House
from baccarat.web.table_export import table_in, table_out

FORMAT, VERSION = "baccarat data", 1


def export_data(house: House, tokens: Sequence[str] = ()) -> Json:
    tables = (table_out(house.store, token) for token in dict.fromkeys(tokens))
    return {
        "format": FORMAT,
        "version": VERSION,
        "tables": list(filter(None, tables)),
        "learners": house.progress.learners_out(),
    }


def import_data(house: House, file: bytes) -> Json:
    try:
        document = json.loads(file)
        if document["format"] != FORMAT:
            raise ValueError(document["format"])
        if document["version"] == VERSION:
            # The learners go in last and inside, so that a fault anywhere leaves all as it was.
            with house.store.transaction() as sql:
                tokens = [table_in(sql, table) for table in document["tables"]]
                house.progress.learners_in(document["learners"])
            return {"tokens": tokens, "learners": len(document["learners"])}
    except (*UNSOUND, BaccaratError, RecursionError) as error:
        if isinstance(error, StorageError) or getattr(error, "code", "") == "limit":
            raise
        message = _(
            "This file is damaged, or is not an export of this program. Nothing was changed."
        )
        raise BaccaratError(message) from error
    raise BaccaratError(_("This file was exported by a later release. Upgrade, and try again."))
