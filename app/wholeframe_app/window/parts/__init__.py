"""Small pieces that many views share."""
