"""In a browser this folder is on the path, so `import cv2` finds the one here.

Each module offers as much of its namesake as the page uses, with the same arguments and results.
"""
