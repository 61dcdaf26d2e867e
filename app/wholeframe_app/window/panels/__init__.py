"""What surrounds the photos: bars, banners and side panels."""
