"""The questions that a worksheet may ask. Each module offers those that suit the game, for one part of the sheet."""
