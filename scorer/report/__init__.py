"""A result for people: in words, on a terminal, as a picture and as a file."""
