"""What a rulebook is made of, and the engine that plays and solves its procedures. Pure: no Qt, no campaign."""
