"""Holds what every kind is built from: rules, findings, symbols and shapes."""
