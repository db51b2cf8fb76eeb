extends KinematicBody2D

const SPEED = 130.0
const ACCELERATION = 900.0
const GRAVITY = 900.0
const JUMP_SPEED = 310.0
const COYOTE_TIME = 0.08

var velocity = Vector2.ZERO
var time_in_air = 0.0


func _input(event):
	if event.is_action_pressed("jump") and time_in_air < COYOTE_TIME:
		velocity.y = -JUMP_SPEED
		time_in_air = COYOTE_TIME


func _physics_process(delta):
	var direction = Input.get_action_strength("move_right") - Input.get_action_strength("move_left")
	velocity.x = move_toward(velocity.x, direction * SPEED, ACCELERATION * delta)
	if Input.is_action_just_released("jump") and velocity.y < 0:
		velocity.y *= 0.4
	velocity.y += GRAVITY * delta
	velocity = move_and_slide(velocity, Vector2.UP, true, 4, deg2rad(46))
	time_in_air = 0.0 if is_on_floor() else time_in_air + delta
