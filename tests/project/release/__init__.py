"""The two promises to users of the released commit: programs keep working, stored data opens."""
