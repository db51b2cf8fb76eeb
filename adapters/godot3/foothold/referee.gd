# Watches one run for what the user has named as won, dead and taken.
extends Reference

const Shapes = preload("shapes.gd")
const KINDS = {"won": "goal", "taken": "collectible"}

var status = "alive"
var got = []
var box
var problem = ""
var player
# Each is {id, kind, box}, by node.
var targets = {}

var _scene
var _settings
var _enemies = []
var _watches = []
var _rose = false
var _has_goal = false
# The meanings for which a signal exists. That signal then decides, and a touch does not: an exit may be locked.
var _signalled = {}


class SignalWatch:
	var referee
	var meaning
	var node

	func hear(_a = null, _b = null, _c = null, _d = null, _e = null, _f = null):
		referee.get_ref().happen(meaning, node)


func _init(scene, the_player, autoloads, settings):
	_scene = scene
	player = the_player
	_settings = settings
	box = Shapes.box_of(player)
	for node in Shapes.descendants(scene) + autoloads:
		for meaning in settings.names:
			for name in settings.names[meaning]:
				# Where the player has a signal such as "died", an enemy's of that name is about the enemy.
				var signals = node.has_signal(name) and (node == player or not player.has_signal(name))
				if signals:
					_listen(node, name, meaning)
				if signals or node.is_in_group(name):
					_note(node, meaning, node.is_in_group(name))
		if node is Area2D:
			node.connect("body_entered", self, "_on_entered", [node])
			node.connect("area_entered", self, "_on_entered", [node])
	if not _has_goal:
		problem = (
			"foothold.cfg: won is %s, but no node with a collision shape in %s has such a signal or group. "
			+ "Put the exit in a group, and add that to won."
		) % [settings.names.won, scene.filename]
	if box == null:
		problem = "The player, %s, has no collision shape." % player.name
	for path in settings.key:
		if not scene.has_node(path.split(":")[0]):
			print('Foothold: key names "%s", which is not in %s.' % [path, scene.filename])


func _listen(node, name, meaning):
	var watch = SignalWatch.new()
	watch.referee = weakref(self)
	watch.meaning = meaning
	watch.node = node
	_watches.append(watch)
	_signalled[meaning] = true
	node.connect(name, watch, "hear")


func _note(node, meaning, is_member):
	if meaning == "dead":
		if is_member and Shapes.moves(node):
			_enemies.append(node)
	elif node != player and not node.is_a_parent_of(player) and Shapes.box_of(node) != null:
		var id = str(_scene.get_path_to(node))
		# Godot names a node that code makes with an @ and a count, which differs in each run.
		if "@" in id:
			id = "%s %d" % [KINDS[meaning], targets.size() + 1]
		targets[node] = {"id": id, "kind": KINDS[meaning], "box": Shapes.box_of(node)}
		_has_goal = _has_goal or meaning == "won"


func happen(meaning, node):
	if status != "alive":
		return
	if meaning != "taken":
		status = meaning
	elif targets.has(node):
		if not got.has(targets[node].id):
			got.append(targets[node].id)
	elif is_instance_valid(player):
		# A signal of the player or of an autoload is about the collectible at hand.
		for other in targets:
			if targets[other].kind == "collectible" and targets[other].box.intersects(box.grow(box.size.x / 2)):
				happen(meaning, other)


func _on_entered(other, area):
	if not is_instance_valid(player):
		return
	if other == player or player.is_a_parent_of(other):
		_touch(area, other == player)
	elif area == player or player.is_a_parent_of(area):
		_touch(other, area == player)


# An area of the player's may be a sword or a sensor, so it counts only where it meets the body's own box.
func _touch(node, with_body):
	for meaning in _settings.names:
		var member = member_of(node, meaning)
		if not member or _signalled.has(meaning):
			continue
		var other = Shapes.box_of(member)
		if with_body or other == null or other.intersects(box.grow(1)):
			happen(meaning, member)


# The node, or the one above it, that is in a group with this meaning.
func member_of(node, meaning):
	while node:
		for name in _settings.names[meaning]:
			if node.is_in_group(name):
				return node
		node = node.get_parent()
	return null


# Called after each tick.
func look(bounds):
	if not is_instance_valid(player) or not player.is_inside_tree():
		happen("dead", null)
		player = null
		return
	var now = Shapes.box_of(player)
	if now != null:
		_rose = now.end.y < box.end.y
		box = now
	if player is KinematicBody2D:
		for i in player.get_slide_count():
			_touch(player.get_slide_collision(i).collider, true)
	if box.position.y > bounds.end.y + box.size.y:
		happen("dead", null)


func is_grounded():
	if not player is PhysicsBody2D:
		return false
	if player is KinematicBody2D and player.is_on_floor():
		return true
	var down = Vector2(0, 0.5)
	return not _rose and Physics2DServer.body_test_motion(player.get_rid(), player.global_transform, down, true)


func enemy_boxes():
	var boxes = []
	for enemy in _enemies:
		if is_instance_valid(enemy) and enemy.is_inside_tree() and Shapes.box_of(enemy) != null:
			boxes.append(Shapes.box_of(enemy))
	return boxes


# Each entry is "Path:property", or a path alone for whether that node is still there.
func key():
	var values = []
	for path in _settings.key if player else []:
		var parts = path.split(":", true, 1)
		var node = _scene.get_node_or_null(parts[0])
		values.append(node.get_indexed(parts[1]) if node and parts.size() > 1 else node != null)
	return str(values)
