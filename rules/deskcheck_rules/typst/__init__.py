"""What the Typst compiler would refuse."""
