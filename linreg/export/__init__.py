"""What a user takes away: a report, a script and tables."""
