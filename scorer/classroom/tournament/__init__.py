"""The tournament: who the pupils are, who plays whom, and how they stand."""
