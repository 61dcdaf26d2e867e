"""Trunks, back ends, downloads and trained models: from pixels to predictions."""
