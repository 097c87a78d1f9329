"""Where the paper's crossings are in a photo, and the page flattened along them."""
