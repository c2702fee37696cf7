"""Work on a store's folder as a whole: backup, restore and vacuum."""
