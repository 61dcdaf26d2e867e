"""Every dialog but the training wizard."""
