"""Files that hold one kind of record, such as costs or lessons, and go both in and out."""
