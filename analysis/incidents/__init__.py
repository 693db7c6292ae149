"""What went wrong before the capture, and is over."""
