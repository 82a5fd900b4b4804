"""Running a reader's cell as Jupyter would, after the cells above it."""
