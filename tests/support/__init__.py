"""What several suites share. It has no tests."""
