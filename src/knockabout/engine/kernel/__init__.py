"""What every rule is handed: the oracle, the witness, the scene and the house rules."""
