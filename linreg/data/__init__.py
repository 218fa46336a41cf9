"""From a file or a recipe to a Dataset, and from a Dataset to a Design."""
