"""Getting along with real terminals and slow links."""
