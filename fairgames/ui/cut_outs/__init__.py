"""The paper of pieces to cut out, so that a game can be played by hand."""
