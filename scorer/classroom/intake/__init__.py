"""Taking files in: from folders and archives, through guarded workers, to named sheets in the store."""
