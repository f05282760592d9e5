"""What one user may see, as plain data in their language. Nothing else redacts or words."""
