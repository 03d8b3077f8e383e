"""Icons, rule presets and the manual, installed as `fairgames.resources`."""
