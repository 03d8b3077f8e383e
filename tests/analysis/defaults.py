"""The rules that the known answers are for."""

from fairgames.files.presets import preset

SWEEPSTAKES, CHUCK_A_LUCK, TWO_UP, DUCK_POND = map(preset, ("sweepstakes", "chuck-a-luck", "two-up", "duck-pond"))
