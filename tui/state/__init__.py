"""What the views show: the engines, the loaded files, and the answers as they come in."""
