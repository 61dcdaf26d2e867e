"""What takes time: import, score, export, sync and train. All can be cancelled."""
