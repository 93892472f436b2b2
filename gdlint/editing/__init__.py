"""What an editor asks of a design, answered from the symbol table. No protocol, and no disk."""
