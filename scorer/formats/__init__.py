"""Files in and out: photos, typed boards, game records, saved results and rosters."""
