"""Each row is a coup, or is skipped for a reason."""
