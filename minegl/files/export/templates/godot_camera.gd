extends Camera2D
# The arrow keys move the view.

const SPEED = 900.0  # pixels a second


func _process(delta):
	var across = Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	var down = Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")
	position += (Vector2(across, down) * SPEED * delta).round()
