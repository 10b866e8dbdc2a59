"""What the views say, as styled lines and cells. Nothing here is a widget."""
