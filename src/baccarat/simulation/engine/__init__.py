"""What every simulation runs on: dealing, paylines, workers and estimates."""
