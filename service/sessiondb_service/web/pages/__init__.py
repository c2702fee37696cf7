"""A page is a function from a client and a query to the values that its template shows."""
