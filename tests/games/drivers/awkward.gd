# Writes the rows that tests/games/writers expects, with the writer for Godot.
extends SceneTree

const Trace = preload("addons/projsim/trace.gd")


func _initialize():
	var dump = OS.get_environment("DUMP")
	var trace = Trace.new() if dump == "" else Trace.new(dump)
	var scenario = Trace.read_scenario()
	trace.tick(0)
	trace.state("scenario", {"text": scenario["params"].get("text"), "seed": scenario["seed"]})
	for row in Trace.read_inputs().get(7, []):
		trace.input(row["input"], {"text": row["text"]})
	var zero = -1.0 / INF
	trace.state("floats", {"zero": zero, "nan": NAN, "high": INF, "low": -INF, "whole": pow(2, 60)})
	var high = 0x7FFFFFFFFFFFFFFF
	trace.state("integers", {"low": -high - 1, "high": high, "odd": (1 << 53) + 1})
	var text = '"\\\n\t' + char(1) + char(11) + "é😀"
	trace.state('a "b"', {"text": text, "flag": true, "pos": Vector3(0.1, -2, 3)})
	trace.tick(1)
	trace.event("predicted", "a")
	trace.tick(1)
	trace.event("confirmed", "a", {"damage": 25})
	var large = 1.0 / 3
	var small = large
	for tick in range(2, 1500):
		trace.tick(tick)
		trace.state("range", {"large": large, "small": small})
		large *= -1.75
		small /= 1.75
	if dump != "":
		trace.tick(1500)
		OS.kill(OS.get_process_id())
	trace.close()
	quit()
