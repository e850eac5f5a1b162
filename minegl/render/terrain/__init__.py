"""A world's cells and theme on the GPU, and the canvas that they are painted on."""
