# What the user says of the game, in res://foothold.cfg.
extends RefCounted

const FILE = "res://foothold.cfg"
const KEYS = ["player", "won", "dead", "taken", "key", "levels", "tile_size"]

var player
var names = {}
var key = []
var tile_size = 0
var buttons = {}
# Scene paths, by the level's name.
var levels = {}
var first_level
var _scenes = {}


# Returns what is wrong, if anything.
func read():
	var file = ConfigFile.new()
	if file.load(FILE) != OK or not file.has_section("game") or not file.has_section("buttons"):
		return "%s is missing or unreadable. It needs [game] and [buttons], with text in double quotes." % FILE
	for name in file.get_section_keys("game"):
		if not KEYS.has(name):
			return 'foothold.cfg: [game] has no setting "%s". It has %s.' % [name, KEYS]
	player = file.get_value("game", "player", "Player")
	tile_size = file.get_value("game", "tile_size", 0)
	key = _list(file, "key")
	for meaning in ["won", "dead", "taken"]:
		names[meaning] = _list(file, meaning)
	for button in file.get_section_keys("buttons"):
		buttons[button] = file.get_value("buttons", button)
		if not InputMap.has_action(buttons[button]):
			return 'foothold.cfg: the button %s is "%s", which is not in the Input Map.' % [button, buttons[button]]
	var paths = _list(file, "levels")
	for path in paths if paths else [ProjectSettings.get_setting("application/run/main_scene")]:
		if path.begins_with("uid://"):
			path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
		var name = path.get_file().get_basename()
		levels[path if levels.has(name) else name] = path
	first_level = levels.keys()[0]
	for word in OS.get_cmdline_user_args():
		if word.begins_with("--level="):
			first_level = word.trim_prefix("--level=")
	if not levels.has(first_level):
		return 'No level is called "%s". The levels of foothold.cfg are %s.' % [first_level, levels.keys()]
	return ""


# Kept, or it would be read from disk at every reset.
func scene(level):
	if not _scenes.has(level):
		_scenes[level] = load(levels[level]) as PackedScene
	return _scenes[level]


func find_player(tree):
	var found = tree.get_nodes_in_group(player) + [tree.root.find_child(player, true, false)]
	return found[0] as Node2D


func _list(file, name):
	var value = file.get_value("game", name, [])
	return value if value is Array else [value]
