"""The .mine format: where a world comes from, its edits, and a game's state.

To write, snapshot.py copies a world and archive.py stores the copy. To read, archive.py checks the file and
restore.py builds the world. save_file.py runs both, under a lock. archive.py describes the format.
"""
