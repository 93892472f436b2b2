"""What every kind is built from: rules, findings, symbols and shapes."""
