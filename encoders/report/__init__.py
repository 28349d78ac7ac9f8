"""Result tables and the HTML page."""
