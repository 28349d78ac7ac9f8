"""Speed and memory, each as a ratio to a peer or a stated baseline. Run with `make bench`."""
