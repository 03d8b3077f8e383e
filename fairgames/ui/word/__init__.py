"""Saves a classroom paper as a Word document. Only the job that saves one imports this."""
