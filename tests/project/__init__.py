"""What is around the compiler: the manual, the examples, the builds and the last release."""
