"""Times all that users call, side by side with the peers: python -m tools.bench"""
