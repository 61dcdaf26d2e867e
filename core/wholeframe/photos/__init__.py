"""Files: finding, pairing, decoding, metadata and XMP."""
