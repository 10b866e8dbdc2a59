"""What the keys do. Each class extends the frame, and the main screen has them all."""
