"""Work on a store as a whole: backup, restore, copy and vacuum."""
