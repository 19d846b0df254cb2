"""The cards beside the rink that show why the defense moves."""
