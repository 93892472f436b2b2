"""What every kind is built from: rules, findings, symbols, shapes and graphs."""
