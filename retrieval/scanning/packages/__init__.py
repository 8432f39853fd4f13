"""What each kind of package says of itself. No code of a package is ever run."""
