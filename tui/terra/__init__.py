"""TerraIncognita as a person sees it."""
