"""What one user is shown, in their language: the table, menus, panels and chat lines."""
