# The boxes of nodes, in the scene's pixels.
extends Reference


static func descendants(node):
	var nodes = [node]
	var i = 0
	while i < nodes.size():
		nodes += nodes[i].get_children()
		i += 1
	return nodes


# Around a body's own shapes, or else those of the first body under the node. Null if there is none.
static func box_of(node):
	var box = null
	for child in node.get_children():
		var points = _outline(child)
		for point in points:
			point = child.global_transform.xform(point)
			box = Rect2(point, Vector2.ZERO) if box == null else box.expand(point)
	for child in node.get_children():
		if box == null:
			box = box_of(child)
	return box


static func _outline(node):
	if node is CollisionPolygon2D and not node.disabled:
		return node.polygon
	if not node is CollisionShape2D or node.disabled:
		return []
	var shape = node.shape
	var half
	if shape is RectangleShape2D:
		half = shape.extents
	elif shape is CircleShape2D:
		half = Vector2(shape.radius, shape.radius)
	elif shape is CapsuleShape2D:
		half = Vector2(shape.radius, shape.radius + shape.height / 2)
	elif shape is ConvexPolygonShape2D:
		return shape.points
	elif shape is SegmentShape2D:
		return [shape.a, shape.b]
	elif shape is RayShape2D:
		return [Vector2.ZERO, Vector2(0, shape.length)]
	else:
		return []
	return [half, -half, Vector2(half.x, -half.y), Vector2(-half.x, half.y)]


static func moves(node):
	while node:
		if node is KinematicBody2D or node is RigidBody2D or node is PathFollow2D:
			return true
		node = node.get_parent()
	return false
