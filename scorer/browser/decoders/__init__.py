"""The browser's modules for `formats.photos.DECODERS`. A plain JPEG needs none: it goes through `cv2.imdecode`."""
