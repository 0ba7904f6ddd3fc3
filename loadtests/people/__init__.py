"""What the people of the scenarios do, and what they check. Each function here blocks its own greenlet."""
