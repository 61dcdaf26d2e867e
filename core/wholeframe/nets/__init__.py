"""Trunks, adaptive pooling, MNA-CNN and heads: tensors only."""
