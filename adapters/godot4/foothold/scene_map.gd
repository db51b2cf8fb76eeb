# The hello's tiles and targets, found by asking the physics what is in each cell.
extends RefCounted

const Shapes = preload("shapes.gd")
const ROWS_OF_SKY = 4
const MOST_CELLS = 1000000

var tile_size = 16.0
var bounds
var tiles = []
var targets = []

var _referee
var _space
var _query = PhysicsShapeQueryParameters2D.new()


func _init(scene, referee, given_tile_size):
	_referee = referee
	_measure(scene, given_tile_size)
	for target in referee.targets.values():
		targets.append({"id": target.id, "kind": target.kind, "box": to_box(target.box)})
	_space = referee.player.get_world_2d().direct_space_state
	# Tall, so as to meet a thin platform at the top of a cell.
	var probe = RectangleShape2D.new()
	probe.size = Vector2(0.3, 0.9) * tile_size
	_query.shape = probe
	_query.collide_with_areas = true
	for row in int(round(bounds.size.y / tile_size)):
		var line = ""
		for col in int(round(bounds.size.x / tile_size)):
			var character = _character(bounds.position + Vector2(col + 0.5, row + 0.5) * tile_size)
			# A ledge that lies across two rows has one top.
			line += "." if character == "=" and row > 0 and tiles[row - 1][col] == "=" else character
		tiles.append(line)


func to_box(rect):
	return [rect.position.x - bounds.position.x, rect.position.y - bounds.position.y, rect.size.x, rect.size.y]


func _measure(scene, given_tile_size):
	var around = _referee.box
	var grid = null
	var widest = Rect2()
	for target in _referee.targets.values():
		around = around.merge(target.box)
	for node in Shapes.descendants(scene):
		if _is_tiles(node) and node.tile_set and node.tile_set.get_physics_layers_count() > 0:
			var used = node.get_used_rect()
			var cell = node.tile_set.tile_size
			around = around.merge(node.global_transform * Rect2(used.position * cell, used.size * cell))
			grid = grid if grid else node
		elif node is StaticBody2D and Shapes.box_of(node) != null:
			var box = Shapes.box_of(node)
			var wider = around.merge(box)
			widest = box if box.size.x > widest.size.x and box.position.y >= _referee.box.position.y else widest
			around = wider if wider.get_area() < MOST_CELLS * tile_size * tile_size else around
	if given_tile_size or grid:
		tile_size = float(given_tile_size if given_tile_size else grid.tile_set.tile_size.x * abs(grid.global_scale.x))
	# With no tiles, the grid is laid along the widest floor.
	var origin = grid.global_position if grid else widest.position
	var first = ((around.position - origin) / tile_size).floor() - Vector2(0, ROWS_OF_SKY)
	var last = ((around.end - origin) / tile_size).ceil()
	bounds = Rect2(origin + first * tile_size, (last - first) * tile_size)


func _is_tiles(node):
	return node is TileMapLayer or node is TileMap


func _character(middle):
	_query.transform = Transform2D(0, middle)
	var character = "."
	for hit in _space.intersect_shape(_query):
		if Shapes.moves(hit.collider):
			continue
		if _referee.member_of(hit.collider, "dead"):
			character = "^"
		elif _blocks(hit):
			if not _is_one_way(hit, middle):
				return _slope(middle)
			character = "="
	return character


func _blocks(hit):
	if not (_is_tiles(hit.collider) or hit.collider is StaticBody2D):
		return false
	var player = _referee.player
	return not player is PhysicsBody2D or PhysicsServer2D.body_get_collision_layer(hit.rid) & player.collision_mask != 0


func _is_one_way(hit, middle):
	var node = hit.collider
	if not _is_tiles(node):
		return node.is_shape_owner_one_way_collision_enabled(node.shape_find_owner(hit.shape))
	var cell = node.local_to_map(node.to_local(middle))
	var data
	if node is TileMap:
		data = node.get_cell_tile_data(node.get_layer_for_body_rid(hit.rid), cell)
	else:
		data = node.get_cell_tile_data(cell)
	for layer in node.tile_set.get_physics_layers_count() if data else 0:
		if data.get_collision_polygons_count(layer) > 0:
			return data.is_collision_polygon_one_way(layer, 0)
	return false


func _slope(middle):
	if _is_solid(middle, Vector2.UP) or not _is_solid(middle, Vector2.DOWN):
		return "#"
	var right = _is_solid(middle, Vector2.RIGHT)
	return "#" if right == _is_solid(middle, Vector2.LEFT) else "/" if right else "\\"


func _is_solid(middle, side):
	var point = PhysicsPointQueryParameters2D.new()
	point.position = middle + side * 0.3 * tile_size
	return _space.intersect_point(point).any(_blocks)
