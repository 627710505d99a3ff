"""The virtual board: `scoreboard` with a folder, a socket and a web page for its ports."""
