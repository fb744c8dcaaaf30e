"""Exact odds on whole-number weights. Each step is priced, and paid for, before it starts."""
