"""Builds the app: the page as a static site, which runs wholly in the browser. `scorer/browser` is what it runs.

It needs only Python, pip, Node.js and npm. The package's own dependencies need not be installed.
"""
