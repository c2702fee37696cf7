"""What the command line and the web page both say, with no terminal or HTML in it."""
