"""`lint --since`: checks the files as they were too, with today's settings, and keeps only the new findings."""
