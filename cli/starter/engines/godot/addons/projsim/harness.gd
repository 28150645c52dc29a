# Plays one scenario for projsim. Put your own game in place of the archer and the knight: add its
# scene to `root` in _initialize(), and Godot steps the scene after each call of _physics_process().
extends SceneTree

const Trace = preload("trace.gd")
const SPEED = 0.5  # In metres per tick.
const DAMAGE = 40

var scenario = Trace.read_scenario()  # Seed your random numbers with its "seed".
var inputs = Trace.read_inputs()
var trace = Trace.new()
var tick = 0
var arrows = {}
var knight = Vector3(0, 1, 0)
var hp = 100


func _initialize():
	knight.z = float(scenario["params"].get("range", "10"))


func _physics_process(_delta):
	trace.tick(tick)
	for row in inputs.get(tick, []):
		trace.input(row["input"], {"fire": row["fire"]})
		if row["fire"]:
			arrows["arrow%d" % tick] = Vector3(0, 1, 0)
	for arrow in arrows.keys():
		arrows[arrow] += Vector3(0, 0, SPEED)
		trace.state(arrow, {"pos": arrows[arrow]})
		if arrows[arrow].z >= knight.z:
			arrows.erase(arrow)
			hp -= DAMAGE
			trace.event("hit", arrow, {"target": "knight", "damage": DAMAGE})
			if hp <= 0:
				trace.event("kill", arrow, {"target": "knight"})
	trace.state("knight", {"pos": knight, "hp": hp})
	tick += 1
	if tick == 120:
		quit()
	return false


# This is Godot 3's name for _physics_process().
func _iteration(delta):
	return _physics_process(delta)


func _finalize():
	trace.close()
