"""Each row as a coup, or skipped for a reason."""
