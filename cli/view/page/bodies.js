// Draws solids, volumes and actors, and the actors' labels.

const TEAM_COLOURS = ["#8fd9b6", "#6fa8ff", "#ff9d80", "#d7a6ff", "#e8dc7a"];
const KIND_COLOURS = {
  solid: "#58647b",
  water: "#3a86ff",
  wind: "#9ad7d0",
  portal: "#a96bff",
  trigger: "#e8dc7a",
};
const [HAS_PLANE, HAS_VOXELS] = ["plane", "voxels"].map((shape) =>
  run.bodies.some(({ parts }) => parts[0]?.shape === shape),
);
/** The shots that rewind, latest first. */
const REWINDING = run.paths
  .filter(({ rewind }) => rewind > 0)
  .sort((a, b) => startOf(b) - startOf(a));
const HAS_LABELS = run.bodies.filter(({ kind }) => kind === "actor").length <= 24;

/**
 * A hitbox that takes more damage is lighter.
 * @param {RunBody} body
 * @param {Part} part
 */
function colourOf(body, part) {
  if (body.kind !== "actor") {
    return new THREE.Color(KIND_COLOURS[body.kind]);
  }
  const colour = new THREE.Color(TEAM_COLOURS[body.team % TEAM_COLOURS.length]);
  return colour.offsetHSL(0, 0, 0.14 * clamp(Math.log2(part.multiplier), -1.5, 1));
}

/**
 * @param {Motion} motion
 * @param {number} time
 */
const motionAt = ({ positions, angles }, time) =>
  poseOf(trackAt(positions, time), trackAt(angles, time));

/**
 * @param {RunBody} body
 * @param {number} time
 */
const poseAt = (body, time) => motionAt(body, time).premultiply(TO_STAGE);

/**
 * Poses the object that draws a body. If its hitboxes are posed, it has one child for each.
 * @param {THREE.Object3D} object
 * @param {RunBody} body
 * @param {number} time
 */
function placeAt(object, body, time) {
  object.matrix = poseAt(body, time);
  body.hitboxes.forEach((hitbox, i) => (object.children[i].matrix = motionAt(hitbox, time)));
}

const posedGroup = () => Object.assign(new THREE.Group(), { matrixAutoUpdate: false });

/**
 * A body that never moves has one key of four numbers in each of its two tracks.
 * @param {RunBody} body
 */
const everMoves = (body) =>
  body.positions.length + body.angles.length > 8 || body.hitboxes.length > 0;

/** @param {number} opacity */
function surfaceMaterial(opacity) {
  return new THREE.MeshPhongMaterial({
    vertexColors: true,
    flatShading: true,
    specular: 0,
    side: THREE.DoubleSide,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
  });
}

/** @typedef {{body: RunBody, object: THREE.Object3D, meshes: THREE.Mesh[]}} Drawn */

class Bodies {
  group = new THREE.Group();
  solid = surfaceMaterial(1);
  actor = surfaceMaterial(1);
  clear = surfaceMaterial(0.2);
  wireframe = Object.assign(surfaceMaterial(0.45), { wireframe: true });
  /** Draws the parts of an actor that a solid hides. */
  hidden = Object.assign(surfaceMaterial(0.3), {
    depthFunc: THREE.GreaterDepth,
    side: THREE.FrontSide,
  });
  edge = new THREE.LineBasicMaterial({ color: "#aab8d4", transparent: true, opacity: 0.28 });
  /** @type {Drawn[]} */
  dynamic = [];
  /**
   * Each labelled actor has a ghost, which shows it as a rewinding shot sees it.
   * @type {(Drawn & {ghost: THREE.Object3D, label: HTMLElement})[]}
   */
  labelled = [];
  /** @type {Map<string, ReturnType<Batch["finish"]>[]>} Bodies that look alike share geometry. */
  shared = new Map();

  constructor() {
    const still = { opaque: new Batch(), clear: new Batch() };
    for (const body of run.bodies) {
      const isStill = !everMoves(body) && body.statuses.length === 1;
      if (body.kind === "actor" || !isStill || body.parts[0]?.shape === "plane") {
        this.addDynamic(body);
      } else if (body.statuses[0].inPlay) {
        const batches = body.kind === "solid" ? still : { ...still, opaque: still.clear };
        for (const part of body.parts) {
          addPart(part, poseAt(body, run.first), colourOf(body, part), batches);
        }
      }
    }
    this.still = this.addBatch(this.group, still.opaque.finish(), this.solid);
    this.addBatch(this.group, still.clear.finish(), this.clear);
    if (!HAS_PLANE && !HAS_VOXELS) {
      // A grid under the action gives a sense of scale.
      const floor = poseOf([0, STAGE_FOCUS.min.y, 0]);
      this.group.add(planeOf({ normal: [0, 1, 0], focus: [0, 0, 0] }, floor, 0));
    }
  }

  /**
   * @param {THREE.Object3D} parent
   * @param {ReturnType<Batch["finish"]>} batch
   * @param {THREE.Material} material
   */
  addBatch(parent, { faces, edges }, material) {
    const mesh = new THREE.Mesh(faces, material);
    if (faces.attributes.position.count > 0) {
      parent.add(mesh);
    }
    if (edges.attributes.position.count > 0 && run.bodies.length <= 2000) {
      parent.add(new THREE.LineSegments(edges, this.edge));
    }
    return mesh;
  }

  /**
   * @param {RunBody} body
   * @param {Part[]} parts Some of the body's parts, which move as one.
   */
  geometryOf(body, parts) {
    const key = JSON.stringify([body.kind, body.team, parts]);
    if (!this.shared.has(key)) {
      const batches = { opaque: new Batch(), clear: new Batch() };
      parts.forEach((part) => addPart(part, new THREE.Matrix4(), colourOf(body, part), batches));
      this.shared.set(key, [batches.opaque.finish(), batches.clear.finish()]);
    }
    return this.shared.get(key) ?? [];
  }

  /** @param {RunBody} body */
  addDynamic(body) {
    const isLabelled = body.kind === "actor" && HAS_LABELS;
    const [object, ghost] = [posedGroup(), posedGroup()];
    /** @type {Part[][]} */
    const pieces =
      body.hitboxes.length === 0
        ? [body.parts]
        : body.parts.map((part) => [{ ...part, position: [0, 0, 0], rotation: [0, 0, 0] }]);
    const meshes = pieces.map((parts) => {
      const [opaque, clear] = this.geometryOf(body, parts);
      const piece = posedGroup();
      object.add(piece);
      const mesh = this.addBatch(piece, opaque, body.kind === "solid" ? this.solid : this.clear);
      this.addBatch(piece, clear, this.clear);
      for (const part of parts) {
        if (part.shape === "plane") {
          piece.add(planeOf(part, poseOf(part.position, part.rotation), 0.55));
        }
      }
      if (isLabelled) {
        mesh.add(new THREE.Mesh(opaque.faces, this.hidden));
        opaque.faces.computeBoundingBox();
        ghost.add(posedGroup().add(new THREE.Mesh(opaque.faces, this.wireframe)));
      }
      return mesh;
    });
    const drawn = { body, object, meshes };
    if (isLabelled) {
      this.labelled.push({
        ...drawn,
        ghost,
        label: byId("labels").appendChild(element("div", "")),
      });
      this.group.add(ghost);
    }
    this.dynamic.push(drawn);
    this.group.add(object);
  }

  paint() {
    const { xray } = view;
    if (this.solid.transparent !== xray) {
      Object.assign(this.solid, { opacity: xray ? 0.2 : 1, transparent: xray, depthWrite: !xray });
      this.solid.needsUpdate = true;
    }
    const isCurrent = (/** @type {RunPath} */ path) =>
      startOf(path) <= view.time && view.time <= endOf(path) + RECENT_TICKS;
    const shot = view.path === null ? REWINDING.find(isCurrent) : run.paths[view.path];
    const rewinds = shot !== undefined && shot.rewind > 0 && view.time >= startOf(shot);
    for (const { body, ghost } of this.labelled) {
      ghost.visible = rewinds && everMoves(body);
      if (rewinds) {
        placeAt(ghost, body, Math.min(view.time, endOf(shot)) - shot.rewind);
      }
    }
    for (const { body, object, meshes } of this.dynamic) {
      const { inPlay, health } = statusAt(body, view.time);
      object.visible = inPlay || (health !== null && health <= 0);
      placeAt(object, body, view.time);
      for (const mesh of body.kind === "actor" ? meshes : []) {
        mesh.material = inPlay ? this.actor : this.clear;
        mesh.children.forEach((child) => (child.visible = inPlay));
      }
    }
  }

  /** @param {(point: THREE.Vector3) => THREE.Vector3} toScreen */
  paintLabels(toScreen) {
    /** @type {THREE.Vector3[]} */
    const taken = [];
    for (const { body, object, meshes, label } of this.labelled) {
      const { inPlay, health } = statusAt(body, view.time);
      const box = new THREE.Box3();
      meshes.forEach(({ geometry }, i) =>
        box.union((geometry.boundingBox ?? box).clone().applyMatrix4(object.children[i].matrix)),
      );
      if (box.isEmpty()) {
        box.expandByPoint(new THREE.Vector3());
      }
      box.applyMatrix4(object.matrix);
      const at = toScreen(box.getCenter(new THREE.Vector3()).setY(box.max.y));
      while (taken.some(({ x, y }) => Math.abs(x - at.x) < 80 && Math.abs(y - at.y) < 21)) {
        at.y -= 21;
      }
      taken.push(at);
      label.hidden = !object.visible || !(Math.abs(at.z) <= 1);
      label.className = inPlay ? "" : "down";
      label.style.transform = `translate(${Math.round(at.x)}px, ${Math.round(at.y) - 10}px) translate(-50%, -100%)`;
      label.textContent = body.name + (health === null || !inPlay ? "" : ` ${+health.toFixed(1)}`);
      if (health !== null && body.health !== null && inPlay) {
        label.appendChild(element("i", "")).style.width = `${(100 * health) / body.health}%`;
      }
    }
  }
}
