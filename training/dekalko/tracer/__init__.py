"""Measuring the tracer."""
