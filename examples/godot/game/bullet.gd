# A bullet casts a ray along each step of its flight. It passes through fences.
extends Spatial

const Layers = preload("layers.gd")
const MASK = Layers.WALLS | Layers.PLAYERS
const SPEED = 30.0
const DAMAGE = 25

var shooter
var velocity


func _physics_process(delta):
	var next = translation + velocity * delta
	var hit = get_world().direct_space_state.intersect_ray(translation, next, [shooter], MASK)
	if hit.empty():
		translation = next
		return
	if hit.collider.is_in_group("players"):
		hit.collider.hurt("hit", self, DAMAGE)
	else:
		get_parent().announce("impact", self, {"target": hit.collider.name, "pos": hit.position})
	queue_free()
