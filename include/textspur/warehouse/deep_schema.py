"""What the deep pass has done."""
