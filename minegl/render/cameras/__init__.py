"""The cameras: frozen records that map between the world and pixels."""
