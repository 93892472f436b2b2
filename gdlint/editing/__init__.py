"""Answers an editor's questions from the symbol table. It knows no protocol, and reads no disk."""
