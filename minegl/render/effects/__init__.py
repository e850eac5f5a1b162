"""Effects: GLSL that changes the whole picture. The built-in ones are written just as a user's are."""
