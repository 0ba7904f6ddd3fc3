"""The Superply server. Its public surface is the command line and the protocol, not these modules."""
