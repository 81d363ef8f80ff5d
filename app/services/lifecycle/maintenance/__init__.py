"""The passes that look after a scope, and the two ways to run them: on request and on schedule."""
