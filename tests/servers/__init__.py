"""pmns in real servers and clients.  scripts/test-servers runs these."""
