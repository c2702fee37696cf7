"""Steps: the record that lets a tool run once."""
