"""Finds faces, and reads each one."""
