"""What loads on demand, after the pegs are lit. A folder of its own keeps start-up quick."""
