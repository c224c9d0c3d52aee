"""The games that the host referees."""
