"""What is saved as PDF or printed."""
