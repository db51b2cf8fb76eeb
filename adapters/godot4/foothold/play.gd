# Lets Foothold play this project. It takes the place of the main loop, so nothing in the game refers to it:
#   foothold route --game "godot --headless --fixed-fps 60 -s addons/foothold/play.gd [-- --level=NAME]"
extends SceneTree

signal ticked

const Channel = preload("channel.gd")
const Referee = preload("referee.gd")
const SceneMap = preload("scene_map.gd")
const Settings = preload("settings.gd")
const LONGEST_WAIT_FOR_PLAYER = 600

var settings = Settings.new()
var channel = Channel.new()
var referee
var map
var level
var held = []
var autoloads = {}
var frames = 0
var is_over = false


func _initialize():
	var problem = settings.read()
	if not problem:
		problem = channel.open()
	if problem:
		_stop(problem)
	level = settings.first_level


# Runs between a physics frame and the nodes' _process, so that and the next physics frame see a press as just made.
func _process(delta):
	if is_over:
		return false
	var rate = Engine.physics_ticks_per_second
	frames += 1
	if frames == 1:
		# With --fixed-fps, a wait makes no difference to the next frame's delta.
		OS.delay_msec(int(3000.0 / rate))
	elif frames > 2:
		ticked.emit()
	elif abs(delta * rate / Engine.time_scale - 1) > 0.01:
		_stop("Run Godot with --fixed-fps %d, or the game is slow and does not repeat." % rate)
	else:
		_serve()
	return false


func _stop(problem = ""):
	if problem:
		printerr("Foothold: ", problem)
	is_over = true
	quit(1 if problem else 0)


# Each await lets the game play one tick.
func _serve():
	for node in root.get_children():
		autoloads[node] = _variables(node)
	var request = {"op": "level", "name": level}
	while request:
		if request.op == "step":
			_hold(request.buttons)
			var trace = []
			while trace.size() < request.ticks and referee.status == "alive":
				await ticked
				referee.look(map.bounds)
				trace.append(map.to_box(referee.box).slice(0, 2))
			channel.send(_state(trace, request.get("trace", false)))
		elif request.op == "reset" or (request.op == "level" and settings.levels.has(request.name)):
			level = request.get("name", level)
			var problem = await _restart()
			if problem:
				_stop(problem)
				return
			if request.op == "level":
				map = SceneMap.new(current_scene, referee, settings.tile_size)
			channel.send(_hello() if request.op == "level" else _state([], false))
		else:
			channel.send({"error": "The game cannot do %s." % JSON.stringify(request)})
		request = channel.receive()
	_stop()


# Starts the level anew, and returns what is wrong, if anything.
func _restart():
	_hold([])
	paused = false
	# Twice, a tick apart, since the last run may have asked for a change of scene.
	_clear()
	await ticked
	_clear()
	Engine.time_scale = 1
	for node in autoloads:
		for name in autoloads[node]:
			node.set(name, _copy(autoloads[node][name]))
	var packed = settings.scene(level)
	if not packed:
		return "%s cannot be loaded as a scene." % settings.levels[level]
	seed(1)
	var scene = packed.instantiate()
	root.add_child(scene)
	current_scene = scene
	# Again, since _ready often calls randomize().
	seed(1)
	for _tick in LONGEST_WAIT_FOR_PLAYER:
		await ticked
		var player = settings.find_player(self)
		if player:
			referee = Referee.new(current_scene, player, autoloads.keys(), settings)
			return referee.problem
	return 'No 2D node of %s has the name or the group "%s". Mend player in foothold.cfg.' % [level, settings.player]


func _clear():
	for node in root.get_children():
		if not autoloads.has(node):
			node.free()


# An autoload's plain variables, such as the score, which must not last from one run to the next.
func _variables(node):
	var variables = {}
	for property in node.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and typeof(node.get(property.name)) != TYPE_OBJECT:
			variables[property.name] = _copy(node.get(property.name))
	return variables


func _copy(value):
	return value.duplicate(true) if value is Array or value is Dictionary else value


# Input.action_press() would never reach _input().
func _hold(buttons):
	for button in settings.buttons:
		if held.has(button) != buttons.has(button):
			var event = InputEventAction.new()
			event.action = settings.buttons[button]
			event.pressed = buttons.has(button)
			event.strength = 1.0 if event.pressed else 0.0
			Input.parse_input_event(event)
	held = buttons
	Input.flush_buffered_events()


func _hello():
	return {
		"format": "foothold-game",
		"version": 1,
		"token": OS.get_environment("FOOTHOLD_TOKEN"),
		"tick": 1.0 / Engine.physics_ticks_per_second,
		"tileSize": map.tile_size,
		"buttons": settings.buttons.keys(),
		"snapshots": false,
		"trace": true,
		"levels": settings.levels.keys(),
		"tiles": map.tiles,
		"targets": map.targets,
	}


func _state(trace, with_trace):
	var actors = []
	for box in referee.enemy_boxes():
		actors.append({"kind": "enemy", "box": map.to_box(box)})
	var state = {
		"box": map.to_box(referee.box),
		"grounded": referee.is_grounded(),
		"status": referee.status,
		"ticks": trace.size(),
		"got": referee.got,
		"key": referee.key(),
		"actors": actors,
	}
	if with_trace:
		state.trace = trace
	return state
