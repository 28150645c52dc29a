# Plays one scenario for projsim: it works the players' controls, and writes down what happens.
extends SceneTree

const Trace = preload("trace.gd")

var ticks = int(Trace.read_scenario().params.ticks)
var inputs = Trace.read_inputs()
var trace = Trace.new()
var arena = preload("res://game/arena.tscn").instance()
var tick = 0


func _initialize():
	arena.connect("happened", trace, "event")
	root.add_child(arena)


# Godot calls this before it steps the scene, so the scene is as the last tick left it.
func _iteration(_delta):
	if tick > 0:
		write_state()
	if tick == ticks:
		trace.close()
		quit()
		return
	trace.tick(tick)
	for row in inputs.get(tick, []):
		apply_input(row)
	tick += 1


func apply_input(row):
	trace.input(row.input, row)
	var player = arena.get_node(row.input)
	player.trigger = row.get("trigger", player.trigger)
	for control in ["walk", "aim", "throw"]:
		if row.has(control):
			player.set(control, Vector3(row[control][0], row[control][1], row[control][2]))


func write_state():
	for player in get_nodes_in_group("players"):
		trace.state(player.name, {"pos": player.translation, "hp": player.hp, "ammo": player.ammo})
	for projectile in get_nodes_in_group("projectiles"):
		trace.state(projectile.name, {"pos": projectile.translation, "vel": projectile.velocity})
