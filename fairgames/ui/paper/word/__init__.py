"""Saves a classroom paper as a Word document. All but `saving` is imported only by the job that writes one."""
