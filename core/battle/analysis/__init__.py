"""What can be learnt by fighting many battles."""
