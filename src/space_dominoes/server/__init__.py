"""Routes, sockets and the page's files. Private."""
