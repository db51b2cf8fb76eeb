# The boxes of nodes, in the scene's pixels.
extends RefCounted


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
			point = child.global_transform * point
			box = Rect2(point, Vector2.ZERO) if box == null else box.expand(point)
	for child in node.get_children():
		if box == null:
			box = box_of(child)
	return box


static func _outline(node):
	if node is CollisionPolygon2D and not node.disabled:
		return node.polygon
	if not node is CollisionShape2D or node.disabled or not node.shape or node.shape is WorldBoundaryShape2D:
		return []
	var rect = node.shape.get_rect()
	return [rect.position, rect.end, Vector2(rect.position.x, rect.end.y), Vector2(rect.end.x, rect.position.y)]


static func moves(node):
	while node:
		if node is CharacterBody2D or node is RigidBody2D or node is AnimatableBody2D or node is PathFollow2D:
			return true
		node = node.get_parent()
	return false
