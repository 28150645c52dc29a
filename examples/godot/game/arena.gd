extends Spatial

# Sounds, effects and the trace all listen to this.
signal happened(event, entity, details)

var _launched = 0


func launch(projectile, kind, position, velocity):
	_launched += 1
	projectile.name = kind + str(_launched)
	projectile.translation = position
	projectile.velocity = velocity
	projectile.add_to_group("projectiles")
	add_child(projectile)


func announce(event, node, details = {}):
	emit_signal("happened", event, node.name, details)
