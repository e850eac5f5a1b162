"""The built-in generators and the overland: functions of a seed and a position."""
