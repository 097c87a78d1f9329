"""The page: a Flask app over one class folder. The server renders every screen; its scripts only zoom, tap and send."""
