"""What etho accepts in a definition, and what it says about mistakes."""
