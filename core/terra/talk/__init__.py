"""Understanding what people type: the words, the grammar, and the questions asked back."""
