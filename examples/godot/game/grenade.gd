# A grenade bounces off walls and fences until its fuse ends. Its blast weakens with distance.
extends KinematicBody

const Layers = preload("layers.gd")
const GRAVITY = Vector3(0, -10, 0)
const RESTITUTION = 0.5
const FUSE_TICKS = 120
const BLAST_RADIUS = 5.0
const BLAST_DAMAGE = 100

var velocity
var _age = 0


func _init():
	collision_layer = 0
	collision_mask = Layers.WALLS | Layers.FENCES
	var ball = CollisionShape.new()
	ball.shape = SphereShape.new()
	ball.shape.radius = 0.1
	add_child(ball)


func _physics_process(delta):
	_age += 1
	if _age >= FUSE_TICKS:
		_explode()
		return
	velocity += GRAVITY * delta
	var contact = move_and_collide(velocity * delta)
	if contact:
		velocity = velocity.bounce(contact.normal) * RESTITUTION
		get_parent().announce("bounce", self, {"target": contact.collider.name})


func _explode():
	get_parent().announce("explode", self, {"pos": translation})
	for player in get_tree().get_nodes_in_group("players"):
		var distance = translation.distance_to(player.translation)
		if distance < BLAST_RADIUS:
			player.hurt("splash", self, int(BLAST_DAMAGE * (1 - distance / BLAST_RADIUS)))
	queue_free()
