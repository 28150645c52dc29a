// Turns the parts of bodies into triangles and edges.

/**
 * @param {number[]} position
 * @param {number[]} degrees The rotations, which apply about Z, then X, then Y.
 */
function poseOf(position, degrees = [0, 0, 0]) {
  const [x, y, z] = degrees.map(THREE.MathUtils.degToRad);
  const turn = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(x, y, z, "YXZ"));
  return turn.setPosition(vectorOf(position));
}

/** @type {[RegExp, string][]} */
const BLOCK_COLOURS = [
  [/water/, "#3a86ff"],
  [/portal|gateway/, "#a96bff"],
  [/grass|leaves|moss/, "#4f7a52"],
  [/sand/, "#a89a6c"],
  [/dirt|log|planks|oak|spruce|birch|scaffolding/, "#7d644a"],
  [/glass|ice|snow/, "#93b4c4"],
];

/** @param {string} name */
const blockColour = (name) =>
  new THREE.Color(BLOCK_COLOURS.find(([pattern]) => pattern.test(name))?.[1] ?? "#66738c");

/** @param {number[]} points Three numbers for each point. */
const geometryOf = (points) =>
  new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(points, 3));

const UNIT_BOX = new THREE.BoxGeometry(2, 2, 2);
const UNIT_BOX_EDGES = new THREE.EdgesGeometry(UNIT_BOX);
const UNIT_CYLINDER = new THREE.CylinderGeometry(1, 1, 2, run.bodies.length > 500 ? 16 : 48);
const UNIT_CYLINDER_EDGES = new THREE.EdgesGeometry(UNIT_CYLINDER, 30);
const MAX_EDGED_TRIANGLES = 20000;

const MESHES = run.meshes.map(({ vertices, corners }) => {
  const faces = geometryOf(vertices);
  faces.setIndex(corners);
  const isSmall = corners.length / 3 <= MAX_EDGED_TRIANGLES;
  return { faces, edges: isSmall ? new THREE.EdgesGeometry(faces, 30) : null };
});

/**
 * @param {number} radius
 * @param {number} halfLength
 */
function capsule(radius, halfLength) {
  const rings = run.bodies.length > 500 ? 2 : 5;
  const profile = [];
  for (const side of [-1, 1]) {
    for (let ring = 0; ring <= rings; ++ring) {
      const angle = (Math.PI / 2) * (ring / rings + Math.min(side, 0));
      const height = radius * Math.sin(angle) + side * halfLength;
      profile.push(new THREE.Vector2(radius * Math.cos(angle), height));
    }
  }
  return new THREE.LatheGeometry(profile, 4 * rings);
}

/** Collects many shapes into one geometry, to be drawn with one call. */
class Batch {
  /** @type {number[]} */ positions = [];
  /** @type {number[]} */ colours = [];
  /** @type {number[]} */ corners = [];
  /** @type {number[]} */ edges = [];

  /**
   * @param {THREE.BufferGeometry} faces
   * @param {THREE.BufferGeometry | null} edges
   * @param {THREE.Matrix4} pose
   * @param {THREE.Color} colour
   */
  add(faces, edges, pose, colour) {
    const corners = /** @type {THREE.BufferAttribute} */ (faces.index).array;
    this.addFaces(faces.attributes.position.array, corners, pose, colour);
    if (edges !== null) {
      Batch.place(edges.attributes.position.array, pose, this.edges);
    }
  }

  /**
   * @param {ArrayLike<number>} points
   * @param {ArrayLike<number>} corners
   * @param {THREE.Matrix4} pose
   * @param {THREE.Color} colour
   */
  addFaces(points, corners, pose, { r, g, b }) {
    const first = this.positions.length / 3;
    Batch.place(points, pose, this.positions);
    while (this.colours.length < this.positions.length) {
      this.colours.push(r, g, b);
    }
    for (let i = 0; i < corners.length; ++i) {
      this.corners.push(first + corners[i]);
    }
  }

  /**
   * @param {ArrayLike<number>} points
   * @param {THREE.Matrix4} pose
   * @param {number[]} out
   */
  static place(points, pose, out) {
    const point = new THREE.Vector3();
    for (let i = 0; i < points.length; i += 3) {
      point.fromArray(points, i).applyMatrix4(pose);
      out.push(point.x, point.y, point.z);
    }
  }

  finish() {
    const faces = geometryOf(this.positions);
    faces.setAttribute("color", new THREE.Float32BufferAttribute(this.colours, 3));
    faces.setIndex(this.corners);
    return { faces, edges: geometryOf(this.edges) };
  }
}

/**
 * @param {Extract<Shape, {shape: "voxels"}>} voxels
 * @param {THREE.Matrix4} pose
 * @param {{opaque: Batch, clear: Batch}} batches
 */
function addBlocks({ faces, palette }, pose, { opaque, clear }) {
  const colours = palette.map(({ name }) => blockColour(name));
  for (let i = 0; i < faces.length; i += 7) {
    const [block, x0, y0, z0, x1, y1, z1] = faces.slice(i, i + 7);
    const a = [x0, y0, z0];
    const b = x0 === x1 ? [x0, y1, z0] : [x1, y0, z0];
    const c = [x1, y1, z1];
    const d = x0 === x1 ? [x0, y0, z1] : [x0, y1, z1];
    const batch = palette[block].isClear ? clear : opaque;
    batch.addFaces([...a, ...b, ...c, ...d], [0, 1, 2, 0, 2, 3], pose, colours[block]);
    if (faces.length / 7 <= MAX_EDGED_TRIANGLES) {
      Batch.place([a, b, b, c, c, d, d, a].flat(), pose, batch.edges);
    }
  }
}

/**
 * Adds a part to the batches. It skips a plane, which is infinite and is drawn by `planeOf`.
 * @param {Part} part
 * @param {THREE.Matrix4} bodyPose
 * @param {THREE.Color} colour
 * @param {{opaque: Batch, clear: Batch}} batches
 */
function addPart(part, bodyPose, colour, batches) {
  const pose = bodyPose.clone().multiply(poseOf(part.position, part.rotation));
  if (part.shape === "box") {
    pose.scale(vectorOf(part.size));
    batches.opaque.add(UNIT_BOX, UNIT_BOX_EDGES, pose, colour);
  } else if (part.shape === "capsule") {
    batches.opaque.add(capsule(part.radius, part.halfLength), null, pose, colour);
  } else if (part.shape === "cylinder") {
    pose.scale(vectorOf([part.radius, part.halfHeight, part.radius]));
    batches.opaque.add(UNIT_CYLINDER, UNIT_CYLINDER_EDGES, pose, colour);
  } else if (part.shape === "mesh") {
    pose.scale(vectorOf(part.scale ?? [1, 1, 1]));
    batches.opaque.add(MESHES[part.mesh].faces, MESHES[part.mesh].edges, pose, colour);
  } else if (part.shape === "voxels") {
    addBlocks(part, pose, batches);
  }
}

/** The side of a square of the grid: 1, 2 or 5 times a power of ten. */
const GRID_STEP = (() => {
  const decade = 10 ** Math.floor(Math.log10(FOCUS_SIZE / 12));
  return decade * ([5, 2].find((times) => decade * times <= FOCUS_SIZE / 12) ?? 1);
})();

/**
 * Returns a plane as a grid near the action, which fades with distance.
 * @param {{normal: Triple, focus: Triple}} plane
 * @param {THREE.Matrix4} pose
 * @param {number} fill The opacity between the lines.
 */
function planeOf(plane, pose, fill) {
  const radius = 1.5 * FOCUS_SIZE;
  /** @param {number} shade @param {number} opacity */
  const fading = (shade, opacity) =>
    new THREE.ShaderMaterial({
      uniforms: {
        tint: { value: new THREE.Vector4(0.75 * shade, 0.88 * shade, 1.15 * shade, opacity) },
      },
      vertexShader: `varying vec2 at;
        void main() { at = position.xy; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.); }`,
      fragmentShader: `varying vec2 at; uniform vec4 tint;
        void main() { gl_FragColor = vec4(tint.rgb, tint.a * (1. - smoothstep(.25, 1., length(at) / ${radius.toExponential(4)}))); }`,
      transparent: true,
      depthWrite: false,
    });
  const points = [];
  for (let at = -Math.floor(radius / GRID_STEP) * GRID_STEP; at < radius; at += GRID_STEP) {
    points.push(at, -radius, 0, at, radius, 0, -radius, at, 0, radius, at, 0);
  }
  const grid = new THREE.Group().add(
    new THREE.Mesh(new THREE.PlaneGeometry(2 * radius, 2 * radius), fading(0.2, fill)),
    new THREE.LineSegments(geometryOf(points), fading(0.45, 0.3)),
  );
  grid.renderOrder = -1;
  const normal = vectorOf(plane.normal).normalize();
  grid.quaternion.setFromUnitVectors(new THREE.Vector3(0, 0, 1), normal);
  grid.position.fromArray(plane.focus).divideScalar(GRID_STEP).round().multiplyScalar(GRID_STEP);
  grid.position.projectOnPlane(normal);
  grid.applyMatrix4(pose);
  return grid;
}
