"""What the views show: the engines, the loaded files and their marks."""
