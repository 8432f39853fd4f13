"""Hold licenses to a policy, for continuous integration."""
