"""What units can do beyond marching and attacking."""
