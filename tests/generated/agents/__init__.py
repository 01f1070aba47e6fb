"""Tests of compiled agents, and of the generated C as C."""
