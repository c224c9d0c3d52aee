"""The balance lab: experiments that answer a designer's questions about a units file."""
