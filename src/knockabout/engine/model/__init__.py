"""What a fight is made of: stat blocks, creatures and the map. No rule runs here."""
