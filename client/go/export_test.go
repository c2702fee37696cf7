package sessiondb

// CallsOnStream counts the calls that the current stream has taken.
func (c *Client) CallsOnStream() uint32 {
	server := c.servers[c.current.Load()]
	server.mu.Lock()
	defer server.mu.Unlock()
	if server.stream == nil {
		return 0
	}
	server.stream.mu.Lock()
	defer server.stream.mu.Unlock()
	return server.stream.lastNumber
}
