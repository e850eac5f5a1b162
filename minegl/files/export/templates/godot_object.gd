extends Node2D
# The fields of one of the map's objects. Lengths are in pixels.

export var object_name = ""
export var kind = ""
export var id = -1
export var layer = ""
export var shape = ""
export var size = Vector2()
export var points = PoolVector2Array()
export var text = ""
export var properties = {}
