// Draws in gold the bodies that were somewhere else, or had another shape, in the old run.

class OldBodies {
  group = new THREE.Group();
  surface = Object.assign(surfaceMaterial(0.35), { side: THREE.FrontSide });
  edge = new THREE.LineBasicMaterial({ color: COLOURS.old, transparent: true, opacity: 0.8 });
  /** @type {{body: OldBody, object: THREE.Object3D}[]} */
  dynamic = [];

  constructor() {
    /** @param {RunBody} body */
    const isStill = (body) => !everMoves(body) && body.statuses.length === 1;
    const still = new Batch();
    for (const body of run.oldBodies) {
      const hasStillTwin = body.twin === null || isStill(run.bodies[body.twin]);
      if (!isStill(body) || !hasStillTwin || body.parts[0]?.shape === "plane") {
        this.addDynamic(body);
      } else if (body.statuses[0].inPlay) {
        OldBodies.addParts(body.parts, poseAt(body, run.first), still);
      }
    }
    this.group.add(this.objectOf(still));
  }

  /** @param {Part[]} parts @param {THREE.Matrix4} pose @param {Batch} batch */
  static addParts(parts, pose, batch) {
    const gold = new THREE.Color(COLOURS.old);
    parts.forEach((part) => addPart(part, pose, gold, { opaque: batch, clear: batch }));
    return batch;
  }

  /** @param {Batch} batch */
  objectOf(batch) {
    const { faces, edges } = batch.finish();
    const object = posedGroup();
    if (faces.attributes.position.count > 0) {
      object.add(new THREE.Mesh(faces, this.surface), new THREE.LineSegments(edges, this.edge));
    }
    return object;
  }

  /** @param {OldBody} body */
  addDynamic(body) {
    const object = posedGroup();
    for (const given of body.parts) {
      // The motion of a posed hitbox includes its place in the body.
      /** @type {Part} */
      const part =
        body.hitboxes.length > 0 ? { ...given, position: [0, 0, 0], rotation: [0, 0, 0] } : given;
      const piece = this.objectOf(OldBodies.addParts([part], new THREE.Matrix4(), new Batch()));
      if (part.shape === "plane") {
        const grid = planeOf(part, poseOf(part.position, part.rotation), 0);
        const lines = /** @type {THREE.LineSegments} */ (grid.children[1]);
        const { tint } = /** @type {THREE.ShaderMaterial} */ (lines.material).uniforms;
        tint.value.set(...this.edge.color.toArray(), 0.4);
        piece.add(grid);
      }
      object.add(piece);
    }
    this.dynamic.push({ body, object });
    this.group.add(object);
  }

  /**
   * An old body is hidden while the new run's body is in the same place, and says the same.
   * @param {OldBody} body
   */
  static isVisible(body) {
    const { inPlay, health } = statusAt(body, view.time);
    const twin = body.twin === null ? null : run.bodies[body.twin];
    if (twin === null) {
      return inPlay;
    }
    const [own, other] = [body, twin].map((one) => motionAt(one, view.time).elements);
    if (own.every((part, i) => Math.abs(part - other[i]) < 0.003)) {
      return inPlay && !statusAt(twin, view.time).inPlay;
    }
    return inPlay || (health !== null && health <= 0);
  }

  paint() {
    this.group.visible = view.showsOld;
    for (const { body, object } of this.dynamic) {
      object.visible = OldBodies.isVisible(body);
      placeAt(object, body, view.time);
    }
  }
}
