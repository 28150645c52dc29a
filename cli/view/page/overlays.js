// Draws why an actor was or was not hurt: blasts, clouds, fuses, blades, shields and facing.

/** @type {Record<RunOverlay["kind"], {colour: string, glyph: string, words: string}>} */
const OVERLAY_KINDS = {
  blast: { colour: "#ff9d4d", glyph: "◯", words: "blast radius" },
  clear: { colour: "#ff6b7a", glyph: "—", words: "reached" },
  blocked: { colour: "#7ee0a8", glyph: "—", words: "behind cover" },
  unreached: { colour: "#8e9ab0", glyph: "- -", words: "out of reach" },
  cloud: { colour: "#d7a6ff", glyph: "◯", words: "cloud" },
  fuse: { colour: "#e8dc7a", glyph: "◯", words: "fuse" },
  blade: { colour: "#e6ebf4", glyph: "◗", words: "blade" },
  shield: { colour: "#4cc2ff", glyph: ")", words: "shield" },
  hit: { colour: "#ff6b7a", glyph: "", words: "" },
};
const MAX_OVERLAYS_SHOWN = 300;
const MAX_OVERLAY_LABELS = 16;
const UNIT_BALL = new THREE.SphereGeometry(1, 32, 16);
const UNIT_DISC = new THREE.CircleGeometry(1, 64);
const UNIT_CIRCLE = new THREE.EdgesGeometry(UNIT_DISC);

/** Returns the legend's entries for the kinds of overlay that this run has. */
const overlayLegend = () =>
  Object.entries(OVERLAY_KINDS)
    .filter(
      ([kind, { words }]) =>
        words !== "" && run.overlays.all.some((overlay) => overlay.kind === kind),
    )
    .map(([, { glyph, colour, words }]) => [glyph, colour, words]);

/**
 * @param {number[]} numbers Seven for each shape.
 * @param {(centre: THREE.Vector3, radius: number, end: THREE.Vector3) => void} visit
 */
function forEachRound(numbers, visit) {
  for (let at = 0; at < numbers.length; at += 7) {
    visit(vectorOf(numbers, at), numbers[at + 3], vectorOf(numbers, at + 4));
  }
}

/** One overlay's objects. Its points are relative to its origin, since a GPU's floats are coarse. */
class DrawnOverlay {
  group = posedGroup();
  /** @type {THREE.Object3D[]} The circles that turn to face the eye. */
  outlines = [];

  /** @param {RunOverlay} overlay */
  constructor(overlay) {
    const { kind, follows, body, balls, rings, rods, lines, triangles } = overlay;
    const look = { color: OVERLAY_KINDS[kind].colour, transparent: true, depthWrite: false };
    this.overlay = overlay;
    this.origin = follows || body !== null ? new THREE.Vector3() : FOCUS.min;
    this.fill = new THREE.MeshBasicMaterial({ ...look, side: THREE.DoubleSide });
    this.line = new THREE.LineDashedMaterial({
      ...look,
      depthTest: false,
      dashSize: FOCUS_SIZE / 100,
      gapSize: kind === "unreached" ? FOCUS_SIZE / 100 : 0,
    });
    /** @param {number[]} points */
    const geometry = (points) =>
      geometryOf(points.map((x, i) => x - this.origin.getComponent(i % 3)));
    this.group.add(
      new THREE.LineSegments(geometry(lines), this.line).computeLineDistances(),
      new THREE.Mesh(geometry(triangles), this.fill),
    );
    forEachRound(balls, (centre, radius) => {
      this.add(new THREE.Mesh(UNIT_BALL, this.fill), centre, radius);
      this.addLevel(new THREE.LineSegments(UNIT_CIRCLE, this.line), centre, radius);
      this.outlines.push(this.add(new THREE.LineSegments(UNIT_CIRCLE, this.line), centre, radius));
    });
    forEachRound(rings, (centre, radius) => {
      this.addLevel(new THREE.Mesh(UNIT_DISC, this.fill), centre, radius);
      this.addLevel(new THREE.LineSegments(UNIT_CIRCLE, this.line), centre, radius);
    });
    forEachRound(rods, (base, radius, tip) => {
      const shape = capsule(Math.max(radius, FOCUS_SIZE / 600), base.distanceTo(tip) / 2);
      const rod = this.add(new THREE.Mesh(shape, this.fill), base.clone().lerp(tip, 0.5), 1);
      rod.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), tip.sub(base).normalize());
    });
  }

  /**
   * @param {THREE.Object3D} object
   * @param {THREE.Vector3} centre
   * @param {number} scale
   */
  add(object, centre, scale) {
    object.position.subVectors(centre, this.origin);
    object.scale.setScalar(scale);
    this.group.add(object);
    return object;
  }

  /**
   * @param {THREE.Object3D} circle
   * @param {THREE.Vector3} centre
   * @param {number} radius
   */
  addLevel(circle, centre, radius) {
    this.add(circle, centre, radius).quaternion.setFromUnitVectors(new THREE.Vector3(0, 0, 1), UP);
  }

  /**
   * @param {RunPath | undefined} path
   * @param {THREE.Camera} camera
   */
  paint(path, camera) {
    const { kind, from, until, isFaint, follows, body, balls, rods } = this.overlay;
    const origin = follows && path ? vectorOf(stateAt(path, view.time)) : this.origin;
    this.group.matrix =
      body === null
        ? TO_STAGE.clone().multiply(poseOf(origin.toArray()))
        : poseAt(run.bodies[body], view.time);
    const strength = isFaint || view.time < from || view.time > until ? 0.45 : 1;
    const isSolid = rods.length > 0 || kind === "blocked";
    this.fill.opacity = strength * (isSolid ? 0.9 : balls.length > 0 ? 0.05 : 0.22);
    this.line.opacity = 0.35 + 0.6 * strength;
    const fromStage = this.group.matrix.clone().invert();
    const toEye = camera.getWorldDirection(new THREE.Vector3()).transformDirection(fromStage);
    for (const outline of this.outlines) {
      outline.quaternion.setFromUnitVectors(new THREE.Vector3(0, 0, 1), toEye);
    }
  }

  labelText() {
    const { label, countsDownTo } = this.overlay;
    return countsDownTo === null
      ? label
      : `${label} ${((countsDownTo - view.time) / run.rate).toFixed(2)} s`;
  }

  dispose() {
    this.group.removeFromParent();
    for (const { geometry } of /** @type {THREE.Mesh[]} */ (this.group.children)) {
      if (geometry !== UNIT_BALL && geometry !== UNIT_DISC && geometry !== UNIT_CIRCLE) {
        geometry.dispose();
      }
    }
  }
}

class Overlays {
  group = new THREE.Group();
  /** @type {Map<RunOverlay, DrawnOverlay>} */
  shown = new Map();
  paths = new Map(run.paths.filter(({ diff }) => diff !== "old").map((path) => [path.id, path]));
  labels = byId("labels").appendChild(element("section", ""));
  arrowMaterial = new THREE.MeshBasicMaterial({ color: "#e6ebf4", side: THREE.DoubleSide });
  /** @type {{object: THREE.Object3D, body: RunBody}[]} */
  arrows = [];

  /** @param {Bodies} bodies */
  constructor(bodies) {
    for (const { body, meshes } of bodies.labelled) {
      if (run.bodies.includes(body)) {
        this.addFacing(body, meshes);
      }
    }
  }

  /**
   * Adds an arrowhead in front of an actor, at the height of its position.
   * @param {RunBody} body
   * @param {THREE.Mesh[]} meshes
   */
  addFacing(body, meshes) {
    const forward = vectorOf(run.overlays.forward);
    const box = new THREE.Box3();
    meshes.forEach(({ geometry }) => box.union(geometry.boundingBox ?? box));
    const size = box.isEmpty() ? FOCUS_SIZE / 50 : box.min.distanceTo(box.max);
    const front = box.isEmpty() ? 0 : box.max.dot(forward);
    const arrow = new THREE.Mesh(
      new THREE.ConeGeometry(size / 25, size / 8, 12),
      this.arrowMaterial,
    );
    arrow.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), forward);
    arrow.position.copy(forward).multiplyScalar(front + size / 12);
    const object = posedGroup().add(arrow);
    this.arrows.push({ object, body });
    this.group.add(object);
  }

  /** @param {RunOverlay} overlay */
  isShown({ from, until, projectile, isKept, follows }) {
    const chosen = view.path === null ? null : run.paths[view.path].id;
    const isCurrent = from <= view.time && (view.time < until || (view.time === until && !follows));
    if (follows && !this.paths.has(projectile)) {
      return false;
    }
    return (
      isCurrent ||
      (isKept && (projectile === chosen || (view.wholePaths && run.overlays.showsAllKept)))
    );
  }

  /** @param {THREE.Camera} camera */
  paint(camera) {
    this.group.visible = view.showsOverlays;
    const wanted = new Set(
      run.overlays.all
        .filter((one) => view.showsOverlays && this.isShown(one))
        .slice(-MAX_OVERLAYS_SHOWN),
    );
    for (const [overlay, drawn] of this.shown) {
      if (!wanted.has(overlay)) {
        drawn.dispose();
        this.shown.delete(overlay);
      }
    }
    for (const overlay of wanted) {
      const drawn = this.shown.get(overlay) ?? new DrawnOverlay(overlay);
      this.shown.set(overlay, drawn);
      this.group.add(drawn.group);
      drawn.paint(this.paths.get(overlay.projectile), camera);
    }
    for (const { object, body } of this.arrows) {
      object.visible = statusAt(body, view.time).inPlay;
      object.matrix = poseAt(body, view.time);
    }
  }

  /**
   * Labels the chosen projectile's overlays if it has any, and otherwise the latest ones.
   * @param {(point: THREE.Vector3) => THREE.Vector3} toScreen
   */
  paintLabels(toScreen) {
    const labelled = [...this.shown.values()].filter(({ overlay }) => overlay.label !== "");
    const id = view.path === null ? null : run.paths[view.path].id;
    const chosen = labelled.filter(({ overlay }) => overlay.projectile === id);
    /** @type {THREE.Vector3[]} */
    const taken = [];
    this.labels.replaceChildren();
    for (const drawn of (chosen.length > 0 ? chosen : labelled).slice(-MAX_OVERLAY_LABELS)) {
      const { kind, labelAt } = drawn.overlay;
      const at = toScreen(vectorOf(labelAt).sub(drawn.origin).applyMatrix4(drawn.group.matrix));
      while (taken.some(({ x, y }) => Math.abs(x - at.x) < 170 && Math.abs(y - at.y) < 21)) {
        at.y += 21;
      }
      if (Math.abs(at.z) <= 1) {
        taken.push(at);
        const label = this.labels.appendChild(element("div", drawn.labelText(), "why"));
        label.style.color = OVERLAY_KINDS[kind].colour;
        label.style.transform = `translate(${Math.round(at.x)}px, ${Math.round(at.y) + 8}px) translate(-50%, 0)`;
      }
    }
  }
}
