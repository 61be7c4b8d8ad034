"""What an action costs, whether it is legal, and the steps that it is made of."""
