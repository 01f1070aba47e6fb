"""The generated code and the runtime, compiled and run."""
