"""What makes placing learnable: a forecast before, a rehearsal, and the cause afterwards."""
