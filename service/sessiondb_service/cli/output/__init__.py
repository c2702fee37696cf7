"""What the commands share in order to print: safe text, JSON, tables and wording."""
