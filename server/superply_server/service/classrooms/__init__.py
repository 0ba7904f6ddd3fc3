"""What classroom requests do. `records` says what is stored, and each other module does one job with it."""
