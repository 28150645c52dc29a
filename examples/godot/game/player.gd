extends KinematicBody

const Bullet = preload("bullet.gd")
const Grenade = preload("grenade.gd")
const WALK_SPEED = 3.0
const MAGAZINE = 3
const SHOT_TICKS = 10
const RELOAD_TICKS = 40

# These are the controls. Each keeps its value until it is set again, apart from `throw`.
var walk = Vector3()
var aim = Vector3(1, 0, 0)
var trigger = false
var throw = Vector3()

var hp = 100
var ammo = MAGAZINE
var _cooldown = 0

onready var _arena = get_parent()


func _physics_process(delta):
	if hp <= 0:
		return
	move_and_collide(walk * WALK_SPEED * delta)
	_work_gun()
	if throw != Vector3():
		var grenade = Grenade.new()
		_arena.launch(grenade, "grenade", translation, throw)
		_arena.announce("throw", grenade, {"launcher": name})
		throw = Vector3()


func hurt(event, source, damage):
	if hp <= 0:
		return
	hp -= damage
	_arena.announce(event, source, {"target": name, "damage": damage})
	if hp <= 0:
		_arena.announce("kill", source, {"target": name})


func _work_gun():
	_cooldown -= 1
	if _cooldown > 0:
		return
	if ammo == 0:
		ammo = MAGAZINE
	if trigger and ammo > 0:
		ammo -= 1
		_cooldown = SHOT_TICKS if ammo > 0 else RELOAD_TICKS
		var bullet = Bullet.new()
		bullet.shooter = self
		_arena.launch(bullet, "bullet", translation, aim.normalized() * Bullet.SPEED)
		_arena.announce("fire", bullet, {"launcher": name})
