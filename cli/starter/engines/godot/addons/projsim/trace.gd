# Writes a trace for projsim, and reads the scenario that projsim asks the game to play.
# It is written for both Godot 3 and Godot 4.

# Each version rejects a script that names the other's file and JSON calls, so those calls are
# compiled when the game runs.
const CALLS = {
	3:
	"""
func open_file(path, mode):
	var file = File.new()
	return file if file.open(path, mode) == OK else null
func parse(text): return parse_json(text)
""",
	4:
	"""
func open_file(path, mode): return FileAccess.open(path, mode)
func parse(text): return JSON.parse_string(text)
"""
}
const READ = 1
const WRITE = 2

# The members of each vector, rotation, transform, box and colour, by the numbers that typeof()
# gives in each version.
const MEMBERS = [
	{3: [5], 4: [5, 6], "names": ["x", "y"]},
	{3: [7, 12], 4: [9, 10, 17], "names": ["x", "y", "z"]},
	{3: [10], 4: [12, 13, 15, 19], "names": ["x", "y", "z", "w"]},
	{3: [8], 4: [11], "names": ["x", "y", "origin"]},
	{3: [13], 4: [18], "names": ["basis", "origin"]},
	{3: [6, 11], 4: [7, 8, 16], "names": ["position", "size"]},
	{3: [9], 4: [14], "names": ["normal", "d"]},
	{3: [14], 4: [20], "names": ["r", "g", "b", "a"]},
]

var _file = null
var _tick = 0
var _members = {}
var _bytes = StreamPeerBuffer.new()


# With no path and no PROJSIM_TRACE, every call does nothing.
func _init(path = OS.get_environment("PROJSIM_TRACE")):
	if path == "":
		return
	_file = _calls().open_file(path, WRITE)
	if _file == null:
		push_error("cannot write the trace " + path)
	for kind in MEMBERS:
		for type in kind[Engine.get_version_info().major]:
			_members[type] = kind["names"]


# Starts a tick, or starts it again after a rollback. Earlier rows are flushed.
func tick(number):
	_tick = number
	_write({}, {})
	if _file != null:
		_file.seek_end()  # A seek flushes, and Godot 3.2 has no flush().


func input(source, fields = {}):
	_write({"input": source}, fields)


func event(name, entity, fields = {}):
	_write({"event": name, "entity": entity}, fields)


func state(entity, fields):
	_write({"entity": entity}, fields)


func close():
	if _file != null:
		_file.close()
	_file = null


# The scenario's "params", each as text, and the 64 bits of its "seed".
static func read_scenario():
	var text = _read("PROJSIM_PARAMS")
	if text == "":
		return {"params": {}, "seed": 0}
	# Godot's parser would round a seed of more than 53 bits.
	var bits = 0
	for letter in text.substr(text.rfind('"seed"')):
		if letter in "0123456789":
			bits = bits * 10 + int(letter)
	return {"params": _calls().parse(text)["params"], "seed": bits}


# The rows of each tick that has inputs. Every number in a row is a float.
static func read_inputs():
	var calls = _calls()
	var inputs = {}
	for line in _read("PROJSIM_INPUTS").split("\n"):
		if line.strip_edges() != "":
			var row = calls.parse(line)
			var number = int(row["tick"])
			inputs[number] = inputs.get(number, []) + [row]
	return inputs


static func _calls():
	var calls = GDScript.new()
	calls.source_code = CALLS[Engine.get_version_info().major]
	calls.reload()
	return calls.new()


static func _read(variable):
	var path = OS.get_environment(variable)
	return "" if path == "" else _calls().open_file(path, READ).get_as_text()


func _write(names, fields):
	if _file == null:
		return
	var row = {"tick": _tick}
	for part in [names, fields]:
		for key in part:
			if not row.has(key):
				row[key] = part[key]
	_file.store_line(_encode(row))


func _encode(value):
	if value is float:
		return _encode_float(value)
	if value is int or value is bool:
		return str(value).to_lower()
	if typeof(value) == TYPE_NIL:
		return "null"
	var text = ""
	if value is Dictionary:
		for key in value:
			text += "," + _quote(str(key)) + ":" + _encode(value[key])
		return "{" + text.trim_prefix(",") + "}"
	if _members.has(typeof(value)):
		for member in _members[typeof(value)]:
			text += "," + _encode(value[member])
	elif typeof(value) >= TYPE_ARRAY:
		for item in value:
			text += "," + _encode(item)
	else:
		return _quote(str(value))
	return "[" + text.trim_prefix(",") + "]"


func _quote(text):
	text = text.replace("\\", "\\\\").replace('"', '\\"')
	if text.strip_escapes() != text:
		for code in range(1, 32):
			text = text.replace(char(code), "\\" + "u%04x" % code)
	return '"' + text + '"'


# Godot's own conversions drop digits, so this works them out from the bits.
func _encode_float(value):
	if is_nan(value):
		return "NaN"
	_bytes.seek(0)
	_bytes.put_double(value)
	_bytes.seek(0)
	var bits = _bytes.get_64()
	var minus = "-" if bits < 0 else ""
	if is_inf(value):
		return minus + "Infinity"
	if value == floor(value) and abs(value) < 1e15:
		return minus + str(int(abs(value))) + ".0"
	bits &= 0x7FFFFFFFFFFFFFFF
	var mantissa = bits & ((1 << 52) - 1)
	var exponent = -1074
	if bits >> 52 != 0:
		mantissa += 1 << 52
		exponent = (bits >> 52) - 1075
	# Dividing by 2 is multiplying by 5 and moving the decimal point.
	var digits = _multiply(mantissa, 2 if exponent > 0 else 5, int(abs(exponent)))
	var power = digits.length() - 1 + int(min(exponent, 0))
	# Twenty digits tell any two doubles apart, and hold any whole number of 64 bits.
	return minus + (digits[0] + "." + digits.substr(1, 19)).rstrip("0").rstrip(".") + "e%d" % power


# The decimal digits of `number` times `factor` to the power of `count`.
func _multiply(number, factor, count):
	var groups = []  # Each has nine digits, and the lowest is first.
	var carry = number
	while carry > 0:
		groups.append(carry % 1000000000)
		carry /= 1000000000
		while carry == 0 and count > 0:
			var step = 1
			while count > 0 and step < 1000000000:
				step *= factor
				count -= 1
			for i in range(groups.size()):
				carry += groups[i] * step
				groups[i] = carry % 1000000000
				carry /= 1000000000
	var digits = ""
	for group in groups:
		digits = str(group).pad_zeros(9) + digits
	return digits.lstrip("0")
