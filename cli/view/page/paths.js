// Draws paths, projectiles and event markers. In a crowded run, each projectile has only a short
// tail and only the chosen one has a path, so the cost of a frame does not grow with the run.

const TYPE_COLOURS = [COLOURS.now, "#ff9d80", "#b79bff", "#7ee0a8", "#ff8fd0", "#e8dc7a"];
const TYPES = [...new Set(run.paths.map(({ type }) => type))].sort();
const PATH_COLOURS = run.paths.map(({ diff, type }) => {
  const byDiff = { same: COLOURS.quiet, changed: COLOURS.now, old: COLOURS.old }[diff];
  const byType = TYPE_COLOURS[TYPES.indexOf(type) % TYPE_COLOURS.length];
  return new THREE.Color(HAS_OLD ? byDiff : byType);
});
const RECENT_TICKS = Math.max(run.rate * (IS_CROWDED ? 0.15 : 0.5), 2);

/**
 * Cuts paths into straight pieces, each with its two ends and their times.
 * @param {number[]} indices
 */
function piecesOf(indices) {
  /** @type {Record<"from" | "to" | "tint" | "owner" | "travelled", number[]>} */
  const pieces = { from: [], to: [], tint: [], owner: [], travelled: [] };
  const keys = indices.reduce((sum, index) => sum + run.paths[index].keys.length / KEY_SIZE, 0);
  const maxPieces = clamp(Math.floor(300000 / keys), 1, 48);
  for (const index of indices) {
    let last = { point: new THREE.Vector3(), time: 0, travelled: 0 };
    samplePath(run.paths[index], maxPieces, (when, state, isJoined) => {
      const [point, time] = [onStage(state), when - run.first];
      const travelled = isJoined ? last.travelled + point.distanceTo(last.point) : 0;
      if (travelled > last.travelled) {
        pieces.from.push(...last.point.toArray(), last.time);
        pieces.to.push(...point.toArray(), time);
        pieces.tint.push(...PATH_COLOURS[index].toArray());
        pieces.owner.push(index, run.paths[index].diff === "old" ? 1 : 0);
        pieces.travelled.push(last.travelled, travelled);
      }
      last = { point, time, travelled };
    });
  }
  return pieces;
}

/** @param {ReturnType<typeof piecesOf>} pieces */
function thickLines(pieces) {
  const lines = new THREE.InstancedBufferGeometry();
  const quad = [0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0];
  lines.setAttribute("position", new THREE.Float32BufferAttribute(quad, 3));
  lines.setIndex([0, 1, 2, 0, 2, 3]);
  lines.instanceCount = pieces.from.length / 4;
  for (const [name, numbers] of Object.entries(pieces)) {
    const size = numbers.length / lines.instanceCount || 1;
    lines.setAttribute(name, new THREE.InstancedBufferAttribute(new Float32Array(numbers), size));
  }
  return lines;
}

/** @param {ReturnType<typeof piecesOf>} pieces */
function thinLines({ from, to, tint }) {
  const lines = emptyGeometry(from.length / 2, { position: 3, color: 3 });
  for (let i = 0; i < from.length / 2; ++i) {
    const [ends, at] = [i % 2 === 0 ? from : to, i >> 1];
    lines.attributes.position.setXYZ(i, ends[4 * at], ends[4 * at + 1], ends[4 * at + 2]);
    lines.attributes.color.setXYZ(i, tint[3 * at], tint[3 * at + 1], tint[3 * at + 2]);
  }
  return lines;
}

/**
 * @param {number} count
 * @param {Record<string, number>} sizes The count of numbers in each attribute.
 */
function emptyGeometry(count, sizes = { position: 3, tint: 3, look: 4, owner: 2 }) {
  const geometry = new THREE.BufferGeometry();
  for (const [name, size] of Object.entries(sizes)) {
    geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(count * size), size));
  }
  return geometry;
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} count
 */
function upload(geometry, count) {
  geometry.setDrawRange(0, count);
  Object.values(geometry.attributes).forEach((one) => Object.assign(one, { needsUpdate: true }));
}

/**
 * @param {THREE.BufferGeometry} marks
 * @param {number} index
 * @param {THREE.Vector3} point
 * @param {THREE.Color} colour
 * @param {number[]} look The four numbers that MARK_SHADERS reads.
 * @param {number} path
 * @param {boolean} isOld
 */
function setMark({ attributes }, index, { x, y, z }, { r, g, b }, look, path, isOld) {
  attributes.position.setXYZ(index, x, y, z);
  attributes.tint.setXYZ(index, r, g, b);
  attributes.look.setXYZW(index, look[0], look[1], look[2], look[3]);
  attributes.owner.setXY(index, path, isOld ? 1 : 0);
}

/** @param {RunPath} path */
const isInFlight = (path) =>
  startOf(path) <= view.time && view.time <= endOf(path) && isShown(path);

class Paths {
  group = new THREE.Group();
  uniforms = {
    now: { value: 0 },
    recent: { value: RECENT_TICKS },
    whole: { value: 1 },
    showsOld: { value: 1 },
    chosen: { value: new THREE.Vector2() },
    screen: { value: new THREE.Vector2() },
    near: { value: 0 },
    dash: { value: 1 },
    pixelRatio: { value: devicePixelRatio },
  };
  /** The pieces of paths that a click can pick. */
  pieces = piecesOf(IS_CROWDED ? [] : [...run.paths.keys()]);
  marked = run.events.filter(({ at }) => at !== null);
  marks = emptyGeometry(this.marked.length);
  heads = emptyGeometry(run.paths.length + 1);
  tails = this.addThin(emptyGeometry(2 * run.paths.length, { position: 3, color: 3 }), 0.7);
  crowd = this.addThin(thinLines(piecesOf([])), 0.12);
  lines = this.add(new THREE.Mesh(thickLines(this.pieces)), LINE_SHADERS, true);
  /** The rings around the events that match the filter. They show at every tick, through solids. */
  rings = this.add(new THREE.Points(emptyGeometry(0)), MARK_SHADERS, false)[0];

  constructor() {
    const material = /** @type {THREE.ShaderMaterial} */ (this.rings.material);
    material.depthTest = false;
    Object.assign(material.uniforms, {
      whole: { value: 1 },
      chosen: { value: new THREE.Vector2(-2, -2) },
    });
    this.rings.renderOrder = 100;
    this.marked.forEach((event, index) => {
      const { colour, shape, size } = markerOf(event);
      const isOld = event.diff === "old";
      const look = [shape, size * (IS_CROWDED ? 0.6 : 1), 0, event.when - run.first];
      const tint = new THREE.Color(isOld ? COLOURS.old : colour);
      setMark(this.marks, index, onStage(event.at ?? []), tint, look, event.path ?? -1, isOld);
    });
    this.add(new THREE.Points(this.marks), MARK_SHADERS, !IS_CROWDED);
    this.add(new THREE.Points(this.heads), MARK_SHADERS, !IS_CROWDED);
  }

  /**
   * @template {THREE.Mesh | THREE.Points} Drawn
   * @param {Drawn} object
   * @param {THREE.ShaderMaterialParameters} shaders
   * @param {boolean} showsThrough Whether to also draw it faintly where a solid hides it.
   */
  add(object, shaders, showsThrough) {
    return (showsThrough ? [false, true] : [false]).map((isBehind) => {
      const material = new THREE.ShaderMaterial({
        ...shaders,
        uniforms: { ...this.uniforms, strength: { value: isBehind ? 0.4 : 1 } },
        depthFunc: isBehind ? THREE.GreaterDepth : THREE.LessEqualDepth,
        transparent: true,
        depthWrite: false,
        side: THREE.DoubleSide,
      });
      return this.place(Object.assign(object.clone(), { material }));
    });
  }

  /**
   * @param {THREE.BufferGeometry} lines
   * @param {number} opacity
   */
  addThin(lines, opacity) {
    const material = new THREE.LineBasicMaterial({
      vertexColors: true,
      opacity,
      transparent: true,
      depthWrite: false,
    });
    const object = new THREE.LineSegments(lines, material);
    object.visible = IS_CROWDED;
    return this.place(object);
  }

  /**
   * @template {THREE.Object3D} Drawn
   * @param {Drawn} object
   */
  place(object) {
    this.group.add(object);
    return Object.assign(object, { frustumCulled: false, renderOrder: this.group.children.length });
  }

  /** @param {Partial<View>} changes */
  paint(changes) {
    const { uniforms, marked } = this;
    const chosen =
      view.path === null ? [] : [view.path, run.paths[view.path].counterpart ?? view.path];
    uniforms.now.value = view.time - run.first;
    uniforms.whole.value = +view.wholePaths;
    uniforms.showsOld.value = +view.showsOld;
    uniforms.chosen.value.set(chosen[0] ?? -2, chosen[1] ?? -2);
    if (IS_CROWDED) {
      this.paintCrowd(changes, chosen);
    }
    if (changes.matches !== undefined) {
      this.paintRings();
    }
    const isRecentOnly = !view.wholePaths && view.path === null;
    const [first, end] = [view.time - RECENT_TICKS, view.time].map((time) =>
      partitionPoint(marked.length, (i) => marked[i].when <= time),
    );
    this.marks.setDrawRange(isRecentOnly ? first : 0, isRecentOnly ? end - first : Infinity);
    this.paintHeads();
  }

  /**
   * @param {Partial<View>} changes
   * @param {number[]} chosen
   */
  paintCrowd(changes, chosen) {
    if (changes.path !== undefined) {
      const geometry = thickLines(piecesOf([...new Set(chosen)]));
      this.lines[0].geometry.dispose();
      this.lines.forEach((pass) => (pass.geometry = geometry));
    }
    if (changes.wholePaths !== undefined || changes.showsOld !== undefined) {
      const shown = view.wholePaths ? [...run.paths.keys()] : [];
      this.pieces = piecesOf(shown.filter((i) => isShown(run.paths[i])));
      this.crowd.geometry.dispose();
      this.crowd.geometry = thinLines(this.pieces);
    }
  }

  paintRings() {
    const places = (view.matches ?? [])
      .map((index) => run.events[index].at)
      .filter((at) => at !== null);
    const rings = emptyGeometry(places.length);
    const [colour, point] = [new THREE.Color(COLOURS.match), new THREE.Vector3()];
    const look = [1, places.length > 500 ? 9 : 22, 0, -1];
    places.forEach((at, i) => setMark(rings, i, onStage(at, point), colour, look, -1, false));
    this.rings.geometry.dispose();
    Object.assign(this.rings, { geometry: rings, visible: places.length > 0 });
  }

  paintHeads() {
    const tails = /** @type {THREE.BufferGeometry} */ (this.tails.geometry);
    const { position, color } = tails.attributes;
    const [point, state, look] = [new THREE.Vector3(), [0], [0, 0, 0, view.time - run.first]];
    let count = 0;
    run.paths.forEach((path, index) => {
      if (!isInFlight(path)) {
        return;
      }
      const isOld = path.diff === "old";
      const colour = PATH_COLOURS[index];
      look[0] = isOld ? 1 : 0;
      look[1] = IS_CROWDED ? 3.5 : isOld ? 12 : 9;
      look[2] = path.radius;
      onStage(stateAt(path, view.time, state), point);
      setMark(this.heads, count, point, colour, look, index, isOld);
      for (let end = 0; IS_CROWDED && end < 2; ++end) {
        const shade = (end === 0 ? 0.8 : 0.25) * (view.path === null ? 1 : 0.35);
        position.setXYZ(2 * count + end, point.x, point.y, point.z);
        color.setXYZ(2 * count + end, colour.r * shade, colour.g * shade, colour.b * shade);
        if (end === 0) {
          onStage(stateAt(path, view.time - RECENT_TICKS, state), point);
        }
      }
      ++count;
    });
    upload(tails, 2 * count);
    const event = chosenEvent();
    if (event?.at && event.when === view.time) {
      const ring = [1, 34, 0, look[3]];
      const white = new THREE.Color("white");
      setMark(this.heads, count++, onStage(event.at), white, ring, view.path ?? -1, false);
    }
    upload(this.heads, count);
  }

  /**
   * Returns the index of the projectile at a screen position, or else of the path there, or null.
   * @param {THREE.Vector3} place
   * @param {(point: THREE.Vector3) => THREE.Vector3} toScreen
   */
  pick(place, toScreen) {
    let best = { distance: 8, path: /** @type {number | null} */ (null) };
    const nearest = new THREE.Vector3();
    /** @param {THREE.Vector3} a @param {THREE.Vector3} b @param {number} path */
    const consider = (a, b, path) => {
      if (isShown(run.paths[path]) && [a, b].every((end) => Math.abs(toScreen(end).z) <= 1)) {
        const line = new THREE.Line3(a.setZ(0), b.setZ(1e-6));
        const distance = line.closestPointToPoint(place, true, nearest).distanceTo(place);
        if (distance < best.distance) {
          best = { distance, path: newerPath(path) };
        }
      }
    };
    run.paths.forEach((path, index) => {
      if (isInFlight(path)) {
        const head = onStage(stateAt(path, view.time));
        consider(head, head.clone(), index);
      }
    });
    const { from, to, owner } = this.pieces;
    const now = view.time - run.first;
    for (let i = 0, hasHead = best.path !== null; !hasHead && 4 * i < from.length; ++i) {
      if (view.wholePaths || (from[4 * i + 3] <= now && to[4 * i + 3] >= now - RECENT_TICKS)) {
        consider(vectorOf(from, 4 * i), vectorOf(to, 4 * i), owner[2 * i]);
      }
    }
    return best.path;
  }
}
