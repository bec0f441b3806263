"""Work that outlasts a request, on workers or in the server's own process."""
