"""The second host of the service: a worker in the player's browser, on Pyodide. Private."""
