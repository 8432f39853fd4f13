"""Compare two documents sentence by sentence, and find the nearest indexed one."""
