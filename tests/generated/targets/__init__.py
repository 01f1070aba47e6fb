"""Generated C on emulated chips."""
