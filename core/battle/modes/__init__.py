"""Games that are made of several battles, and their saves."""
