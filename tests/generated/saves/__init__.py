"""Saves: patches, fixtures of each format, random definitions, chips and a fuzzer."""
