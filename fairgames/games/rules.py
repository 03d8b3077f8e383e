"""The rules of any of the three games."""

from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp

Rules = Sweepstakes | ChuckALuck | TwoUp
