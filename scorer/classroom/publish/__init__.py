"""What a class hands out: the tables, the report, and blank sheets to print."""
