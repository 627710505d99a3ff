"""The one description of parts, nets and dimensions, and the generators that read it."""
