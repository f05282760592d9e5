"""What a sidecar needs in addition when several workers share one Redis."""
