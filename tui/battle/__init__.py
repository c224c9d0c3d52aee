"""Battle as a person sees it."""
