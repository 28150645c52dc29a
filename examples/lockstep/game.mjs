// The rules: three players run, dash and throw grenades in a walled arena, seen from above.
import RAPIER from "@dimforge/rapier2d-deterministic-compat";

await RAPIER.init();

/**
 * @typedef {{ stick?: number[], dash?: boolean, throw?: boolean }} Input
 * @typedef {{ name: string, entity: string, fields?: object }} GameEvent
 * @typedef {{ name: string, body: RAPIER.RigidBody, owner: string, explodesAt: number }} Grenade
 */

// The units are metres, seconds and ticks.
export const TICK_RATE = 30;
const HEALTH = 100;
const RUN_ACCELERATION = 30;
const DASH_SPEED = 14;
const DASH_COOLDOWN = 30;
const THROW_SPEED = 9;
const THROW_COOLDOWN = 20;
const FUSE = 40;
const BLAST_RADIUS = 4;
const BLAST_DAMAGE = 90;
const KNOCKBACK = 8;
const RESPAWN_DELAY = 45;

export const PLAYERS = ["player0", "player1", "player2"];
const SPAWNS = [vector(-4, -3), vector(4, -3), vector(0, 4)];
// Each wall is a centre and half a size. The last is a pillar that gives cover.
const WALLS = [
  [-8, 0, 1, 8],
  [8, 0, 1, 8],
  [0, -7, 8, 1],
  [0, 7, 8, 1],
  [0, 0, 0.75, 0.75],
];

/** @param {number} x @param {number} y */
function vector(x, y) {
  return { x, y };
}

/** @param {RAPIER.Vector} v @param {number} factor */
function scale(v, factor) {
  return vector(v.x * factor, v.y * factor);
}

/** Math.hypot may round differently on another machine. @param {RAPIER.Vector} v */
function length(v) {
  return Math.sqrt(v.x * v.x + v.y * v.y);
}

class Player {
  hp = HEALTH;
  stick = vector(0, 0);
  facing = vector(1, 0);
  nextDash = 0;
  nextThrow = 0;
  respawnsAt = 0;
  /** The ticks of motion blur that are left to draw. It is cosmetic, so no rule may read it. */
  blur = 0;

  /** @param {RAPIER.World} world @param {string} name @param {RAPIER.Vector} spawn */
  constructor(world, name, spawn) {
    this.name = name;
    this.spawn = spawn;
    const shape = RAPIER.ColliderDesc.ball(0.5).setMass(1);
    const body = RAPIER.RigidBodyDesc.dynamic().lockRotations().setLinearDamping(5);
    this.body = world.createRigidBody(body.setTranslation(spawn.x, spawn.y));
    world.createCollider(shape, this.body);
  }
}

export class Game {
  tick = 0;
  world = new RAPIER.World(vector(0, 0));
  players = PLAYERS.map((name, seat) => new Player(this.world, name, SPAWNS[seat]));
  /** @type {Grenade[]} */
  grenades = [];
  thrown = 0;
  /** What happened in the last step. @type {GameEvent[]} */
  events = [];

  constructor() {
    this.world.timestep = 1 / TICK_RATE;
    this.world.numSolverIterations = 1; // Nothing is stacked or jointed.
    for (const [x, y, halfWidth, halfHeight] of WALLS) {
      const wall = RAPIER.ColliderDesc.cuboid(halfWidth, halfHeight);
      this.world.createCollider(wall.setTranslation(x, y));
    }
  }

  /** Plays one tick. @param {Input[]} inputs One for each player. */
  step(inputs) {
    this.events = [];
    this.players.forEach((player, seat) => this.control(player, inputs[seat]));
    this.world.step();
    while (this.grenades[0]?.explodesAt <= this.tick) this.explode(this.grenades[0]);
    this.tick++;
  }

  /** The state that every peer must agree on, by entity. */
  state() {
    /** @param {RAPIER.RigidBody} body */
    const pos = (body) => Object.values(body.translation());
    return [
      ...this.players.map(({ name, body, hp }) => ({ name, pos: pos(body), hp })),
      ...this.grenades.map(({ name, body }) => ({ name, pos: pos(body), hp: undefined })),
    ];
  }

  /** @param {Player} player @param {Input} input */
  control(player, input) {
    if (input.stick) player.stick = vector(input.stick[0] / 100, input.stick[1] / 100);
    if (player.hp === 0 && this.tick >= player.respawnsAt) this.respawn(player);
    if (player.hp === 0) return;
    const tilt = length(player.stick);
    if (tilt > 0) {
      player.facing = scale(player.stick, 1 / tilt);
      const push = (RUN_ACCELERATION * Math.min(tilt, 1)) / TICK_RATE;
      player.body.applyImpulse(scale(player.facing, push), true);
      if (input.dash && this.tick >= player.nextDash) this.dash(player);
    }
    if (input.throw && this.tick >= player.nextThrow) this.throwGrenade(player);
  }

  /** @param {Player} player */
  dash(player) {
    player.nextDash = this.tick + DASH_COOLDOWN;
    player.body.setLinvel(scale(player.facing, DASH_SPEED), true);
    this.events.push({ name: "dash", entity: player.name });
  }

  /** @param {Player} player */
  throwGrenade(player) {
    player.nextThrow = this.tick + THROW_COOLDOWN;
    const from = player.body.translation();
    const reach = scale(player.facing, 0.7);
    const velocity = scale(player.facing, THROW_SPEED);
    const body = this.world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(from.x + reach.x, from.y + reach.y)
        .setLinvel(velocity.x, velocity.y)
        .setLinearDamping(1),
    );
    this.world.createCollider(RAPIER.ColliderDesc.ball(0.15).setRestitution(0.8), body);
    const name = `grenade${this.thrown++}`;
    this.grenades.push({ name, body, owner: player.name, explodesAt: this.tick + FUSE });
    this.events.push({ name: "throw", entity: name, fields: { owner: player.name } });
  }

  /** @param {Grenade} grenade */
  explode(grenade) {
    const centre = grenade.body.translation();
    this.world.removeRigidBody(grenade.body);
    this.grenades = this.grenades.filter((other) => other !== grenade);
    this.events.push({ name: "explode", entity: grenade.name });
    for (const player of this.players) {
      const at = player.body.translation();
      const offset = vector(at.x - centre.x, at.y - centre.y);
      const strength = 1 - length(offset) / BLAST_RADIUS;
      if (player.hp === 0 || strength <= 0 || this.isCovered(centre, offset)) continue;
      player.body.applyImpulse(scale(offset, KNOCKBACK * strength), true);
      this.hurt(player, Math.ceil(BLAST_DAMAGE * strength), grenade);
    }
  }

  /** Whether a wall crosses this line. @param {RAPIER.Vector} from @param {RAPIER.Vector} offset */
  isCovered(from, offset) {
    const onlyWalls = RAPIER.QueryFilterFlags.EXCLUDE_DYNAMIC;
    return this.world.castRay(new RAPIER.Ray(from, offset), 1, true, onlyWalls) !== null;
  }

  /** @param {Player} player @param {number} damage @param {Grenade} grenade */
  hurt(player, damage, grenade) {
    const blame = { target: player.name, owner: grenade.owner };
    player.hp = Math.max(player.hp - damage, 0);
    this.events.push({ name: "hit", entity: grenade.name, fields: { ...blame, damage } });
    if (player.hp > 0) return;
    player.respawnsAt = this.tick + RESPAWN_DELAY;
    this.events.push({ name: "kill", entity: grenade.name, fields: blame });
  }

  /** @param {Player} player */
  respawn(player) {
    player.hp = HEALTH;
    player.body.setTranslation(player.spawn, true);
    player.body.setLinvel(vector(0, 0), true);
    this.events.push({ name: "respawn", entity: player.name });
  }
}
