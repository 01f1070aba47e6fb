"""The command line, and the tools that come with the compiler."""
