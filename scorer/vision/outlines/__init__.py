"""What the players traced or circled."""
